package dev.dryrack.cluster.collective;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cluster.collective.Algorithms.Algorithm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every schedule on real numbers, and compares what each rank ends with to the definition of its operation. */
class SchedulesTest {
    private static final int[][] NODES_AND_RANKS_PER_NODE = {
        {1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}, {7, 1}, {13, 1}, {16, 1}, {1, 6}, {2, 4}, {3, 5}, {6, 2}, {33, 1},
        {7, 10}
    };
    private static final int SEGMENTS = 3;

    static Stream<Named<Algorithm>> algorithms() {
        return Algorithms.ALL.stream().map(one -> Named.of(one.operation() + " " + one.name(), one));
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void computesItsCollective(Algorithm algorithm) {
        for (int[] shape : NODES_AND_RANKS_PER_NODE) {
            int ranks = shape[0] * shape[1];
            Operation operation = algorithm.operation();
            // One element is one byte, and a vector has a length that every algorithm's blocks divide.
            int bytes = operation == Operation.BARRIER
                    ? 0
                    : operation.isSizedByBlock() || operation == Operation.SENDRECV
                            ? 1
                            : SEGMENTS * ranks * Integer.highestOneBit(ranks);
            ProblemSize problem = new ProblemSize(shape[0], shape[1], bytes, Math.max(1, bytes / SEGMENTS));
            Ranks world = new Ranks(operation, ranks, bytes);

            world.run(algorithm.schedule(problem));

            assertThat(world.wrongRanks()).as("on %s", Arrays.toString(shape)).isEmpty();
        }
    }

    private static final class Ranks {
        private final Operation operation;
        private final int ranks;
        private final int length;
        private final long[][] given;
        private final long[][] held;
        private final BitSet[] heardFrom;

        Ranks(Operation operation, int ranks, int bytes) {
            this.operation = operation;
            this.ranks = ranks;
            length = switch (operation) {
                case ALLTOALL -> ranks * ranks;
                case ALLGATHER, REDUCE_SCATTER, GATHER, SCATTER, SENDRECV -> ranks;
                default -> bytes;
            };
            // Every element starts as noise, so that one that is not delivered, or is added twice, shows.
            Random random = new Random(ranks);
            given = Stream.generate(() -> random.longs(length).toArray())
                    .limit(ranks)
                    .toArray(long[][]::new);
            held = Arrays.stream(given).map(long[]::clone).toArray(long[][]::new);
            heardFrom = new BitSet[ranks];
            for (int rank = 0; rank < ranks; rank++) {
                heardFrom[rank] = new BitSet();
                heardFrom[rank].set(rank);
            }
        }

        void run(Schedule schedule) {
            long messages = 0;
            for (Phase phase : schedule.phases()) {
                for (int round = 0; round < phase.pattern().rounds(); round++) {
                    messages += step(phase, round);
                }
            }
            assertThat(messages).isEqualTo(schedule.messages());
        }

        /** All ranks send what they had before the step. Each must receive as many messages as it expects. */
        private int step(Phase phase, int round) {
            List<Runnable> deliveries = new ArrayList<>();
            int[] missing = new int[ranks];
            Pattern pattern = phase.pattern();
            for (int rank = 0; rank < ranks; rank++) {
                int member = phase.group().member(rank);
                if (member == Group.ABSENT || round < pattern.firstRound(member) || round > pattern.lastRound(member)) {
                    continue;
                }
                missing[rank] += pattern.receives(round, member);
                for (int lane = 0; lane < pattern.sends(round, member); lane++) {
                    var message = new Payload.Message(
                            round,
                            member,
                            pattern.to(round, member, lane),
                            phase.group().firstRank(rank));
                    int to = message.firstRank() + phase.group().rank(message.to());
                    missing[to]--;
                    deliveries.add(send(phase, message, rank, to));
                }
            }
            assertThat(missing).isEqualTo(new int[ranks]);
            deliveries.forEach(Runnable::run);
            return deliveries.size();
        }

        private Runnable send(Phase phase, Payload.Message message, int from, int to) {
            Payload payload = phase.payload();
            int size = (int) payload.blockBytes();
            int[] starts = new int[(int) payload.blocks(message.from())];
            Arrays.setAll(starts, index -> (int) payload.contents().block(message, index) * size);
            long[][] blocks = new long[starts.length][];
            Arrays.setAll(blocks, index -> Arrays.copyOfRange(held[from], starts[index], starts[index] + size));
            BitSet news = (BitSet) heardFrom[from].clone();
            return () -> {
                heardFrom[to].or(news);
                for (int index = 0; index < starts.length; index++) {
                    for (int i = 0; i < size; i++) {
                        long own = phase.action() == Phase.Action.REDUCE ? held[to][starts[index] + i] : 0;
                        held[to][starts[index] + i] = own + blocks[index][i];
                    }
                }
            };
        }

        List<Integer> wrongRanks() {
            long[] sum = new long[length];
            for (long[] vector : given) {
                Arrays.setAll(sum, i -> sum[i] + vector[i]);
            }
            return IntStream.range(0, ranks)
                    .filter(rank -> !isRight(rank, sum))
                    .boxed()
                    .toList();
        }

        private boolean isRight(int rank, long[] sum) {
            long[] own = held[rank];
            int before = (rank + ranks - 1) % ranks;
            return switch (operation) {
                case ALLREDUCE -> Arrays.equals(own, sum);
                case REDUCE -> rank > 0 || Arrays.equals(own, sum);
                case BCAST -> Arrays.equals(own, given[0]);
                case ALLGATHER -> hasEveryRanksBlock(own);
                case GATHER -> rank > 0 || hasEveryRanksBlock(own);
                case REDUCE_SCATTER -> own[rank] == sum[rank];
                case SCATTER -> own[rank] == given[0][rank];
                case ALLTOALL ->
                    IntStream.range(0, ranks)
                            .allMatch(origin -> own[origin * ranks + rank] == given[origin][origin * ranks + rank]);
                case BARRIER -> heardFrom[rank].cardinality() == ranks;
                case PINGPONG, STREAM, FETCH -> rank < ranks - 1 || Arrays.equals(own, given[0]);
                case BISTREAM -> (rank > 0 && rank < ranks - 1) || Arrays.equals(own, given[ranks - 1 - rank]);
                case MULTISTREAM ->
                    rank < ranks / 2 || rank >= ranks / 2 * 2 || Arrays.equals(own, given[rank - ranks / 2]);
                case SENDRECV -> own[before] == given[before][before];
            };
        }

        private boolean hasEveryRanksBlock(long[] own) {
            return IntStream.range(0, ranks).allMatch(origin -> own[origin] == given[origin][origin]);
        }
    }
}
