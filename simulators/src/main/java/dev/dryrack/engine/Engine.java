package dev.dryrack.engine;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A discrete-event simulation of transfers that share links max-min fairly.
 *
 * <p>Add links, start transfers and timers, and {@link #run()}. Callbacks start further ones. Any
 * units will do, so long as a capacity is an amount for each unit of time.
 *
 * <pre>{@code
 * Engine engine = new Engine();
 * int bus = engine.addLink(12_500); // bytes a microsecond
 * engine.transfer(Route.of(bus), 4096, 0.5, () -> System.out.println(engine.now()));
 * engine.run();
 * }</pre>
 *
 * <p>The forms that take an {@link IntConsumer} and a tag allocate nothing, and are for hot loops.
 * Events of one instant come in an order that is repeatable but otherwise unspecified.
 */
public final class Engine {
    /** Events this close, relatively, are one instant. Rounding would otherwise cost each its own solve. */
    private static final double SIMULTANEOUS = 1 + 1e-9;

    private static final int EVENTS_BETWEEN_CHECKPOINTS = 1 << 12;

    private static final byte TIMER = 0;
    private static final byte DELAYED = 1;
    private static final byte MOVING = 2;

    private final MaxMinSolver solver;
    private final BucketQueue events = new BucketQueue();
    private double now;

    private int links;
    private double[] carried = new double[0];

    // One slot for each timer or transfer under way.
    private final IntStack freeSlots = new IntStack();
    private byte[] stage = new byte[0];
    private IntConsumer[] callback = new IntConsumer[0];
    private int[] tags = new int[0];
    private double[] left = new double[0];
    private double[] leftAt = new double[0];
    private double[] rate = new double[0];

    /** An engine whose rates are exactly max-min fair. */
    public Engine() {
        this(0);
    }

    /**
     * An engine that is much quicker where hundreds of transfers share a link.
     *
     * @param tolerance the fraction by which the load of a full link may stray from its capacity, either way
     */
    public Engine(double tolerance) {
        solver = new MaxMinSolver(tolerance);
    }

    /** Adds a link that carries this much in a unit of time, and gives its number. They count from 0. */
    public int addLink(double capacity) {
        return addLinks(1, capacity);
    }

    /** Adds equal links with consecutive numbers, and gives the first. */
    public int addLinks(int count, double capacity) {
        if (!(capacity > 0)) {
            throw new IllegalArgumentException("a link's capacity must be positive, not " + capacity);
        }
        int first = links;
        links += count;
        if (links > carried.length) {
            carried = Arrays.copyOf(carried, Math.max(links, Math.max(64, 2 * first)));
            solver.growLinks(carried.length);
        }
        for (int link = first; link < links; link++) {
            solver.setCapacity(link, capacity);
        }
        return first;
    }

    /** Waits for the delay, during which it loads no link, then moves the amount and calls back. */
    public void transfer(Route route, double amount, double delay, Runnable done) {
        transfer(route, amount, delay, tag -> done.run(), 0);
    }

    /** As above. The callback is handed the tag. */
    public void transfer(Route route, double amount, double delay, IntConsumer done, int tag) {
        requireFinite("an amount", amount);
        requireFinite("a delay", delay);
        int slot = claim(done, tag);
        double alone = route.rateLimit();
        for (int hop = 0; hop < route.hops(); hop++) {
            int link = route.link(hop);
            double weight = route.weight(hop);
            carried[link] += amount * weight;
            if (solver.capacity(link) < alone * weight) {
                alone = solver.capacity(link) / weight;
            }
        }
        if (amount == 0 || alone == Double.POSITIVE_INFINITY) {
            schedule(slot, TIMER, delay);
            return;
        }
        left[slot] = amount;
        solver.define(slot, route, alone);
        if (delay > 0) {
            schedule(slot, DELAYED, delay);
        } else {
            startMoving(slot);
        }
    }

    /** Calls back after the delay. */
    public void timer(double delay, Runnable done) {
        timer(delay, tag -> done.run(), 0);
    }

    /** As above. The callback is handed the tag. */
    public void timer(double delay, IntConsumer done, int tag) {
        requireFinite("a delay", delay);
        schedule(claim(done, tag), TIMER, delay);
    }

    /** Runs until nothing is under way, and gives the time. */
    public double run() {
        return run(() -> {});
    }

    /** As above, calling the checkpoint after about every 4,096 events, or as much work on rates. It may throw to abandon the run. */
    public double run(Runnable checkpoint) {
        int untilCheckpoint = EVENTS_BETWEEN_CHECKPOINTS;
        updateRates();
        while (!events.isEmpty()) {
            untilCheckpoint -= nextInstant() + updateRates();
            for (; untilCheckpoint <= 0; untilCheckpoint += EVENTS_BETWEEN_CHECKPOINTS) {
                checkpoint.run();
            }
        }
        return now;
    }

    public double now() {
        return now;
    }

    public int links() {
        return links;
    }

    public double capacity(int link) {
        return solver.capacity(link);
    }

    /** The amount of all the transfers so far started over this link. */
    public double carried(int link) {
        return carried[link];
    }

    /** How long the link would need, at full capacity, for what it has carried. */
    public double busyTime(int link) {
        return carried[link] / solver.capacity(link);
    }

    private int nextInstant() {
        now = events.firstKey();
        double horizon = now * SIMULTANEOUS;
        int handled = 0;
        do {
            handle(events.removeFirst());
            handled++;
        } while (!events.isEmpty() && events.firstKey() <= horizon);
        return handled;
    }

    private void handle(int slot) {
        if (stage[slot] == DELAYED) {
            startMoving(slot);
            return;
        }
        if (stage[slot] == MOVING) {
            solver.remove(slot);
        }
        freeSlots.push(slot);
        callback[slot].accept(tags[slot]);
    }

    private void startMoving(int slot) {
        stage[slot] = MOVING;
        rate[slot] = 0;
        solver.add(slot);
    }

    /** Gives its effort, where an event is 1. */
    private int updateRates() {
        IntStack changed = solver.solve();
        for (int i = 0; i < changed.size(); i++) {
            int slot = changed.get(i);
            double rest = left[slot] - rate[slot] * (now - leftAt[slot]);
            left[slot] = rest > 0 ? rest : 0;
            leftAt[slot] = now;
            rate[slot] = solver.rate(slot);
            events.put(slot, now + left[slot] / rate[slot]);
        }
        changed.clear();
        return solver.takeEffort();
    }

    private void schedule(int slot, byte as, double delay) {
        stage[slot] = as;
        events.put(slot, now + delay);
    }

    private int claim(IntConsumer done, int tag) {
        if (freeSlots.isEmpty()) {
            growSlots();
        }
        int slot = freeSlots.pop();
        if (callback[slot] != done) { // storing a reference costs a write barrier
            callback[slot] = done;
        }
        tags[slot] = tag;
        return slot;
    }

    private void growSlots() {
        int before = stage.length;
        int slots = Math.max(64, 2 * before);
        stage = Arrays.copyOf(stage, slots);
        callback = Arrays.copyOf(callback, slots);
        tags = Arrays.copyOf(tags, slots);
        left = Arrays.copyOf(left, slots);
        leftAt = Arrays.copyOf(leftAt, slots);
        rate = Arrays.copyOf(rate, slots);
        solver.growFlows(slots);
        for (int slot = slots - 1; slot >= before; slot--) {
            freeSlots.push(slot);
        }
    }

    private static void requireFinite(String what, double value) {
        if (!(value >= 0 && value < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException(what + " must be finite and not negative, not " + value);
        }
    }
}
