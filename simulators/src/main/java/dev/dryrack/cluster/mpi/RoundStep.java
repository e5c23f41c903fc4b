package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Group;
import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.fabric.Breakdown;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.engine.Route;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes all ranks' clocks through one step of a schedule, with no events.
 *
 * <p>It first sums the step's messages on the links. A message then moves for as long as its busiest link needs for
 * all of them, and is otherwise timed as at flow fidelity, from the clocks of its own two ends.
 *
 * <p>Say that four ranks of a leaf each send 1,000 bytes over one uplink of 1,000 bytes a microsecond, with 2 us of
 * latency. Each message takes 2 + 4 us. If rank 3 begins 5 us late, its message ends at 11 us, and the others' still at
 * 6. Events would give 8 and 5: what this leaves out is that a late message finds its links free.
 */
final class RoundStep {
    private final Run run;
    private final Transport transport;
    private final int size;
    private final double messageGap;
    private final int sendQueue;
    private final Passage passage = new Passage();
    private final Route work = new Route();

    /** What the step's messages put on the links. */
    final Loads loads;

    private final Loads workLoads;

    // For each member of each group: when its processor has posted its sends, and when its last message has ended.
    private final double[] posted;
    private final double[] ended;
    private final double[] received;

    /** Where a rank takes in several messages: when the first arrives, and its processor's time for all. */
    private final double[] firstArrival;

    private final double[] receiving;

    // For each port: how many messages it has started, and since when.
    private final int[] departures;
    private final double[] firstDeparture;

    /** The costs of the message that ends last. */
    Breakdown critical = new Breakdown();

    private double latest;

    /** The most that any processor or port is busy in the step, however the steps overlap. */
    Breakdown occupancy = new Breakdown();

    /** The most that a message takes whose sender has to wait for it. */
    double longestRendezvous;

    RoundStep(Run run) {
        this.run = run;
        transport = run.transport();
        size = run.schedule().ranks();
        Fabric fabric = run.fabric();
        messageGap = Transport.messageGap(fabric);
        sendQueue = Transport.sendQueue(fabric);
        loads = new Loads(fabric);
        workLoads = new Loads(fabric);
        posted = new double[run.ranks()];
        ended = new double[run.ranks()];
        received = new double[run.ranks()];
        receiving = new double[run.ranks()];
        firstArrival = new double[run.schedule().fan() > 1 ? run.ranks() : 0];
        departures = new int[messageGap > 0 ? fabric.nodes() * fabric.cluster().network().ports() : 0];
        firstDeparture = new double[departures.length];
    }

    /** @param clocks when each member of each group begins the step; they are set to when it ends it */
    void take(Phase phase, int round, double[] clocks, Runnable checkpoint) {
        loads.clear();
        System.arraycopy(clocks, 0, posted, 0, clocks.length);
        System.arraycopy(clocks, 0, ended, 0, clocks.length);
        Arrays.fill(received, 0);
        Arrays.fill(receiving, 0);
        Arrays.fill(firstArrival, Double.POSITIVE_INFINITY);
        Arrays.fill(departures, 0);
        latest = -1;
        longestRendezvous = 0;
        double slowdown = transport.slowdown(run.schedule(), phase);
        visit(phase, round, slowdown, null, checkpoint);
        visit(phase, round, slowdown, clocks, checkpoint);
        finish(phase.action(), clocks);
    }

    /**
     * Goes through the step's messages: with no clocks to load the links, and with them to time each. Ranks in a row
     * often take the same passage, which is then laid once.
     */
    private void visit(Phase phase, int round, double slowdown, double @Nullable [] clocks, Runnable checkpoint) {
        Pattern pattern = phase.pattern();
        Group group = phase.group();
        boolean gathered = pattern.fanIn() > pattern.fanOut();
        long laidKey = -1;
        double laidBytes = 0;
        double pending = 0;
        double shared = 0;
        for (int lane = 0; lane < pattern.fanOut(); lane++) {
            checkpoint.run();
            for (int first = 0; first < run.ranks(); first += group.span()) {
                Communicator communicator = run.groups().get(first / size);
                int offset = first / size * size;
                for (int member = pattern.nextSender(round, 0); member < group.size(); member = pattern.nextSender(round, member + 1)) {
                    int sends = pattern.sends(round, member);
                    if (lane >= sends) {
                        continue;
                    }
                    int sender = first + group.rank(member);
                    int receiver = first + group.rank(pattern.to(round, member, lane));
                    int from = communicator.rank(sender - offset);
                    int to = communicator.rank(receiver - offset);
                    double bytes = phase.payload().bytes(member) * pattern.scale(lane);
                    long key = transport.key(from, to);
                    if (key < 0 || key != laidKey || bytes != laidBytes) {
                        loads.add(passage.route, pending);
                        pending = 0;
                        transport.lay(from, to, bytes, gathered, passage);
                        laidKey = key;
                        laidBytes = bytes;
                        shared = clocks == null ? 0 : loads.busyTime(passage.route);
                    }
                    double stretch = passage.local ? 1 : slowdown;
                    if (clocks == null) {
                        pending += passage.amount * stretch;
                    } else {
                        // The send queue lets the first of many messages through early.
                        double turn = sends <= sendQueue ? 1 : Math.min(1, (lane / sendQueue + 1.0) * sendQueue / sends);
                        time(sender, receiver, bytes, passage.moving * stretch, shared * turn, clocks);
                    }
                }
            }
        }
        loads.add(passage.route, pending);
    }

    private void time(int sender, int receiver, double bytes, double alone, double shared, double[] clocks) {
        Channel channel = passage.channel;
        boolean eager = channel.isEager(bytes);
        double matched = eager ? 0 : clocks[receiver];
        double setUp = channel.setUp(bytes);
        posted[sender] += channel.sendOverhead();
        double ready = Math.max(posted[sender], matched) + setUp;
        double departure = messageGap > 0 && passage.port != Passage.NO_PORT ? Math.max(ready, queue(clocks[sender]) + channel.sendOverhead()) : ready;

        // Its links are busy from the sender's first message on.
        double firstReady = Math.max(clocks[sender] + channel.sendOverhead(), matched) + setUp;
        double arrival = passage.latency + Math.max(departure + alone, firstReady + shared);
        double taking = channel.receiveTime(bytes);
        if (!eager) {
            ended[sender] = Math.max(ended[sender], arrival);
            longestRendezvous = Math.max(longestRendezvous, arrival + taking - Math.max(clocks[sender], matched));
        }
        ended[receiver] = Math.max(ended[receiver], arrival + taking);
        received[receiver] += bytes;
        receiving[receiver] += taking;
        if (firstArrival.length > 0) {
            firstArrival[receiver] = Math.min(firstArrival[receiver], arrival);
        }
        if (arrival + taking > latest) {
            latest = arrival + taking;
            critical = new Breakdown()
                    .add(Cause.SOFTWARE, posted[sender] - clocks[sender] + setUp + taking)
                    .add(Cause.MESSAGE_RATE, departure - ready)
                    .add(passage.waitingCause(), passage.latency)
                    .add(passage.movingCause(), passage.moving)
                    .add(passage.sharingCause(), Math.max(0, Math.max(alone, firstReady + shared - departure) - passage.moving));
        }
    }

    /** When the port can start one more message. */
    private double queue(double begun) {
        int port = passage.port;
        firstDeparture[port] = departures[port] == 0 ? begun : Math.min(firstDeparture[port], begun);
        return firstDeparture[port] + departures[port]++ * messageGap;
    }

    /** A processor takes its messages in one after another once it has posted its sends, and then works on them. */
    private void finish(Phase.Action action, double[] clocks) {
        double workTime = action == Phase.Action.KEEP ? 0 : transport.workTime(action);
        workLoads.clear();
        for (int i = 0; workTime > 0 && i < clocks.length; i++) {
            workLoads.add(workRoute(i, action), received[i]);
        }
        double last = -1;
        double lastSoftware = 0;
        double lastWork = 0;
        double mostBusy = 0;
        double mostBusyWork = 0;
        for (int i = 0; i < clocks.length; i++) {
            double free = received[i] > 0 || receiving[i] > 0 ? Math.max(posted[i], firstArrival.length > 0 ? firstArrival[i] : 0) : posted[i];
            double done = Math.max(ended[i], free + receiving[i]);
            double working = workTime == 0 || received[i] == 0 ? 0 : Math.max(received[i] * workTime, workLoads.busyTime(workRoute(i, action)));
            double busy = posted[i] - clocks[i] + receiving[i] + working;
            if (busy > mostBusy) {
                mostBusy = busy;
                mostBusyWork = working;
            }
            clocks[i] = done + working;
            if (clocks[i] > last && busy + ended[i] > 0) {
                last = clocks[i];
                lastSoftware = done - ended[i];
                lastWork = working;
            }
        }
        critical.add(Cause.SOFTWARE, lastSoftware).add(Cause.COMPUTE, lastWork);
        longestRendezvous += longestRendezvous > 0 ? lastWork : 0;
        loads.add(workLoads, 1);
        occupancy = new Breakdown()
                .add(Cause.SOFTWARE, mostBusy - mostBusyWork)
                .add(Cause.COMPUTE, mostBusyWork)
                .orLonger(new Breakdown().add(Cause.MESSAGE_RATE, Arrays.stream(departures).max().orElse(0) * messageGap));
    }

    private Route workRoute(int index, Phase.Action action) {
        transport.layWork(run.groups().get(index / size).rank(index % size), action, work.clear());
        return work;
    }
}
