package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.kind.Launchable;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealRunTest {
    private static Outcome outcome(long wrong, Launchable.Node... hosts) {
        List<Launchable.Timed> runs = Stream.of(70.0, 64.0, 60.0, 62.0, 92.0)
                .map(mean -> new Launchable.Timed(mean, 2 * mean))
                .toList();
        return new RealRun(Jobs.spec("'operation': 'stream', 'nodes': 4, 'bytes': 1000"))
                .outcome(new Launchable.Report("an MPI", 100, wrong, runs, List.of(hosts)));
    }

    private static Launchable.Node node(String name, Double... received) {
        return new Launchable.Node(name, List.of(received));
    }

    @Test
    void theMedianRunCountsAndTheSpreadIsReported() {
        Outcome outcome = outcome(3, node("a"), node("b"));

        assertThat(outcome.metric("meanTime")).isEqualTo(64);
        // 64 messages of 1,000 bytes in 128 us.
        assertThat(outcome.metric("bandwidth")).isEqualTo(0.5);
        assertThat(outcome.details().at("/measurement/spread").asDouble()).isEqualTo((92 - 60) / 64.0);
        assertThat(outcome.warnings())
                .contains(Measurements.MARKED_WRONG)
                .anyMatch(warning -> warning.contains("differ by 50%"));
    }

    @Test
    void aSlowSenderIsNamedAndItsReceiversAreNot() {
        // b sends to c, which is next, and to d, which is next but one.
        assertThat(outcome(0, node("a", 10.0, 10.0), node("b", 10.0, 10.0), node("c", 5.0, 10.0), node("d", 10.0, 5.0))
                        .warnings())
                .filteredOn(warning -> warning.startsWith(Measurements.SLOW_LINK))
                .containsExactly("slow link at b: it sends at 5.00 GB/s and receives at 10.0, where 10.0 is usual");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'operation': 'allreduce', 'nodes': 2, 'bytes': 8, 'algorithm': 'ring' | the library chooses
            'operation': 'allreduce', 'nodes': 2, 'bytes': 8, 'library': 'nccl'   | only mpi
            'operation': 'pingpong', 'nodes': 1, 'bytes': 8                       | two ranks
            'operation': 'alltoall', 'nodes': 3, 'totalBytes': 8                  | divides among
            'operation': 'alltoall', 'nodes': 2, 'bytes': '1 GiB'                 | under 2 GiB
            """)
    void whatTheBenchmarkCannotRunIsRefused(String spec, String why) {
        assertThatThrownBy(new RealRun(Jobs.spec(spec))::launch).hasMessageContaining(why);
    }
}
