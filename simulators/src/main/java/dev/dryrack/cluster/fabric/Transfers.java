package dev.dryrack.cluster.fabric;

import dev.dryrack.engine.Engine;
import dev.dryrack.engine.Route;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/** Transfers over a fabric's links, on an engine that learns of each link when it is first used. */
public final class Transfers {
    private static final int PAGE_BITS = 10;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    private final Fabric fabric;
    private final Engine engine;
    private final IntUnaryOperator representative;
    private final Route inEngine = new Route();

    /** The engine's number for each of the fabric's links, plus 1; or 0 if it has none yet. */
    private int[][] numbers = new int[8][];

    /** The fabric's links, in the engine's order. */
    private final Route used = new Route();

    /** The bytes on links that the engine is not told of. */
    private final Loads aside;

    private boolean portsAside;

    /** @param engine has no links yet */
    public Transfers(Fabric fabric, Engine engine) {
        this(fabric, engine, IntUnaryOperator.identity());
    }

    /** @param representative gives the link that stands for a link, where only some of the ranks are run */
    public Transfers(Fabric fabric, Engine engine, IntUnaryOperator representative) {
        this.representative = representative;
        this.fabric = fabric;
        this.engine = engine;
        aside = new Loads(fabric);
    }

    /**
     * Promises that no port will carry two transfers at once, and that each is limited to a port's rate. Ports then
     * hold nothing back, so the engine need not hear of them.
     */
    public void setPortsAside() {
        portsAside = true;
    }

    public Fabric fabric() {
        return fabric;
    }

    public Engine engine() {
        return engine;
    }

    /** As {@link Engine#transfer}, for a route of the fabric's ids. */
    public void start(Route route, double bytes, double delay, IntConsumer done, int tag) {
        engine.transfer(translate(route, bytes), bytes, delay, done, tag);
    }

    public void start(Flow flow, Runnable done) {
        Route route = translate(flow.route(), flow.bytes());
        if (flow.bytes() == 0) {
            engine.timer(flow.time(), done);
        } else {
            engine.transfer(route.limitRate(flow.bytes() / flow.moving()), flow.bytes(), flow.delay(), done);
        }
    }

    /** What the transfers so far have put on the links. */
    public Loads loads() {
        Loads loads = new Loads(fabric).add(aside, 1);
        for (int number = 0; number < used.hops(); number++) {
            loads.add(used.link(number), engine.carried(number));
        }
        return loads;
    }

    private Route translate(Route route, double bytes) {
        inEngine.clear().limitRate(route.rateLimit());
        for (int hop = 0; hop < route.hops(); hop++) {
            int link = route.link(hop);
            if (portsAside && fabric.isPort(link)) {
                aside.add(representative.applyAsInt(link), bytes * route.weight(hop));
            } else {
                inEngine.add(numberOf(link), route.weight(hop));
            }
        }
        return inEngine;
    }

    private int numberOf(int link) {
        int[] page = link >>> PAGE_BITS < numbers.length ? numbers[link >>> PAGE_BITS] : null;
        int number = page == null ? 0 : page[link & PAGE_MASK];
        return number == 0 ? introduce(link) : number - 1;
    }

    private int introduce(int link) {
        int index = link >>> PAGE_BITS;
        if (index >= numbers.length) {
            numbers = Arrays.copyOf(numbers, index + index / 2 + 1);
        }
        if (numbers[index] == null) {
            numbers[index] = new int[1 << PAGE_BITS];
        }
        int standIn = representative.applyAsInt(link);
        if (standIn == link) {
            used.add(link);
        }
        int number = standIn == link ? engine.addLink(fabric.rate(link)) : numberOf(standIn);
        numbers[index][link & PAGE_MASK] = number + 1;
        return number;
    }
}
