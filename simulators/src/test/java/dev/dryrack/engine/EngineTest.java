package dev.dryrack.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EngineTest {
    private final Engine engine = new Engine();
    private final double[] ended = new double[4];

    private void send(int id, Route route, double amount, double delay) {
        engine.transfer(route, amount, delay, () -> ended[id] = engine.now());
    }

    @Test
    void aLinkCarriesATransfersAmountTimesItsWeight() {
        Engine engine = new Engine();
        int link = engine.addLink(3);
        double[] ends = new double[2];
        engine.transfer(new Route().add(link, 2), 10, 0, () -> ends[0] = engine.now());
        engine.transfer(new Route().add(link), 40, 0, () -> ends[1] = engine.now());
        engine.run();

        // Both move at 1 until the first ends, and the second then has all 3 for its last 30.
        assertThat(ends).containsExactly(10, 20);
    }

    @Test
    void aLateTransferSlowsTheFirstUntilOneEnds() {
        int link = engine.addLink(10);
        send(0, Route.of(link), 100, 0);
        send(1, Route.of(link), 10, 2);

        // The first moves 20 alone, then both move 10 at rate 5, then the first moves its last 70 alone.
        assertThat(engine.run()).isEqualTo(11);
        assertThat(ended).startsWith(11, 4);
        assertThat(engine.carried(link)).isEqualTo(110);
        assertThat(engine.busyTime(link)).isEqualTo(11);
    }

    @Test
    void whatOneTransferCannotUseGoesToTheOthers() {
        int wide = engine.addLink(10);
        int narrow = engine.addLink(1);
        send(0, Route.of(wide, narrow), 6, 0);
        send(1, Route.of(wide).limitRate(2), 12, 0);
        send(2, Route.of(wide), 42, 0);
        engine.run();

        assertThat(ended).startsWith(new double[] {6, 6, 6}, within(1e-12));
    }

    @Test
    void aLinkListedTwiceIsLoadedTwice() {
        int memory = engine.addLink(10);
        send(0, Route.of(memory, memory), 10, 0);

        assertThat(engine.run()).isEqualTo(2);
    }

    @Test
    void transfersWithNothingToWaitForTakeOnlyTheirDelay() {
        send(0, Route.of(engine.addLink(1)), 0, 3);
        send(1, Route.of(), 100, 2);
        send(2, Route.of().limitRate(50), 100, 2);
        engine.timer(1, () -> engine.timer(4, () -> ended[3] = engine.now()));
        engine.run();

        assertThat(ended).containsExactly(3, 2, 4, 5);
    }

    @Test
    void aToleranceMovesTheEndsOfACrowdByLessThanItself() {
        double[] exact = endsOfACrowd(new Engine());
        double[] close = endsOfACrowd(new Engine(0.01));

        assertThat(close).isNotEqualTo(exact);
        assertThat(IntStream.range(0, exact.length)
                        .mapToDouble(i -> Math.abs(close[i] / exact[i] - 1))
                        .max()
                        .orElseThrow())
                .isLessThan(0.01);
    }

    private static double[] endsOfACrowd(Engine crowded) {
        crowded.addLinks(4, 1000);
        Random random = new Random(1);
        double[] ends = new double[1000];
        for (int i = 0; i < ends.length; i++) {
            Route route = Route.of(random.nextInt(2), 2 + random.nextInt(2));
            crowded.transfer(
                    route, 100 + random.nextInt(100), 10 * random.nextDouble(), id -> ends[id] = crowded.now(), i);
        }
        crowded.run();
        return ends;
    }

    @Test
    void aCheckpointCanAbandonAnEndlessRun() {
        engine.timer(1, this::tick);

        assertThatThrownBy(() -> engine.run(() -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
    }

    private void tick() {
        engine.timer(1, this::tick);
    }

    @Test
    void refusesValuesThatWouldNeverEnd() {
        assertThatThrownBy(() -> engine.addLink(0)).hasMessageContaining("capacity");
        assertThatThrownBy(() -> send(0, Route.of(), Double.NaN, 0)).hasMessageContaining("amount");
        assertThatThrownBy(() -> engine.timer(-1, () -> {})).hasMessageContaining("delay");
    }
}
