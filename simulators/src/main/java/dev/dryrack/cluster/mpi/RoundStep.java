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
    private static final int VISITS_BETWEEN_CHECKPOINTS = 1 << 15;

    private final Run run;
    private final Transport transport;
    private final int size;
    private final double messageGap;
    private final Passage passage = new Passage();
    private final Route work = new Route();

    /** What the step's messages put on the links. */
    final Loads loads;

    private final Loads workLoads;

    // For each member of each group: when its processor has posted its sends, and when its last message has ended.
    private final double[] posted;
    private final double[] ended;
    private final double[] received;
    private final double[] queueFreeAt;

    /** Each processor's time for the messages that it takes in. */
    private final double[] receiving;

    /** Where a rank takes in several: for each of its queues, when the first arrives, and that time for all. */
    private final double[] firstArrival;

    private final double[] receivingFrom;

    /** Where a rank sends several: for each of its queues, when the first was posted, how many have been, and of how many. */
    private final double[] firstPosted;

    private final int[] sent;
    private final int[] toSend;

    // For each port: how many messages it has in the step, how many it has started, and since when.
    private final int[] portMessages;
    private final int[] departures;
    private final double[] firstDeparture;

    // For each of a node's two queues, its memory and its network: how many messages it has, and when they are ready in
    // sum.
    private final int[] sharers;
    private final double[] readySum;

    /** The costs of the message that ends last. */
    Breakdown critical = new Breakdown();

    private double latest;
    private int untilCheckpoint;

    /** Of the step's messages between nodes. */
    double leastLatency;

    private Fan fan = Fan.EVEN;
    private boolean several;
    private boolean drifting;
    private double workTime;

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
        loads = new Loads(fabric);
        workLoads = new Loads(fabric);
        posted = new double[run.ranks()];
        ended = new double[run.ranks()];
        received = new double[run.ranks()];
        queueFreeAt = new double
                [fabric.cluster().mpi() == null && !(transport instanceof DeviceTransport) ? 0 : 2 * run.ranks()];
        receiving = new double[run.ranks()];
        firstArrival = new double[run.schedule().fan() > 1 ? 2 * run.ranks() : 0];
        receivingFrom = new double[firstArrival.length];
        firstPosted = new double[firstArrival.length];
        sent = new int[firstPosted.length];
        toSend = new int[firstPosted.length];
        departures = new int
                [messageGap > 0 ? fabric.nodes() * fabric.cluster().network().ports() : 0];
        portMessages = new int[departures.length];
        sharers = new int[fabric.ranksPerNode() > 1 ? 2 * fabric.nodes() : 0];
        readySum = new double[sharers.length];
        firstDeparture = new double[departures.length];
    }

    /** @param clocks when each member of each group begins the step; they are set to when it ends it */
    void take(Phase phase, int round, double[] clocks, Runnable checkpoint) {
        loads.clear();
        System.arraycopy(clocks, 0, posted, 0, clocks.length);
        System.arraycopy(clocks, 0, ended, 0, clocks.length);
        Arrays.fill(received, 0);
        Arrays.fill(receiving, 0);
        Arrays.fill(receivingFrom, 0);
        Arrays.fill(firstArrival, Double.POSITIVE_INFINITY);
        Arrays.fill(sent, 0);
        Arrays.fill(toSend, 0);
        Arrays.fill(departures, 0);
        Arrays.fill(portMessages, 0);
        Arrays.fill(sharers, 0);
        Arrays.fill(readySum, 0);
        Pattern pattern = phase.pattern();
        fan = Fan.of(pattern);
        several = Math.max(pattern.fanIn(), pattern.fanOut()) > 1;
        drifting = messageGap > 0 && pattern.rounds() > 1 && pattern.involvesAll() && !several;
        leastLatency = Double.POSITIVE_INFINITY;
        workTime = transport.workTime(phase);
        latest = -1;
        longestRendezvous = 0;
        double slowdown = transport.slowdown(run.schedule(), phase);
        visit(phase, round, slowdown, clocks, false, checkpoint);
        visit(phase, round, slowdown, clocks, true, checkpoint);
        finish(phase.action(), clocks);
        count(clocks.length, checkpoint);
    }

    /** For a step whose clocks have nothing to do with the last one's. */
    void emptyQueues() {
        Arrays.fill(queueFreeAt, 0);
    }

    /**
     * Goes through the step's messages: first to load the links, and then to time each. Ranks in a row
     * often take the same passage, which is then laid once.
     */
    private void visit(Phase phase, int round, double slowdown, double[] clocks, boolean timing, Runnable checkpoint) {
        Pattern pattern = phase.pattern();
        Group group = phase.group();
        long laidKey = -1;
        double laidBytes = 0;
        double pending = 0;
        double shared = 0;
        for (int lane = 0; lane < pattern.fanOut(); lane++) {
            for (int first = 0; first < run.ranks(); first += group.span()) {
                Communicator communicator = run.groups().get(first / size);
                int offset = first / size * size;
                for (int member = pattern.nextSender(round, 0);
                        member < group.size();
                        member = pattern.nextSender(round, member + 1)) {
                    if (lane >= pattern.sends(round, member)) {
                        continue;
                    }
                    count(1, checkpoint);
                    int sender = first + group.rank(member);
                    int receiver = first + group.rank(pattern.to(round, member, lane));
                    int from = communicator.rank(sender - offset);
                    int to = communicator.rank(receiver - offset);
                    double bytes = phase.payload().bytes(member) * pattern.scale(lane);
                    long key = transport.key(from, to);
                    if (key < 0 || key != laidKey || bytes != laidBytes) {
                        loads.add(passage.route, pending);
                        pending = 0;
                        transport.lay(from, to, bytes, fan, passage);
                        count(1 + passage.route.hops(), checkpoint);
                        laidKey = key;
                        laidBytes = bytes;
                        shared = timing ? loads.busyTime(passage.route) : 0;
                    }
                    double stretch = passage.local ? 1 : slowdown;
                    int crowd = sharers.length == 0
                            ? -1
                            : passage.queueOf(run.fabric().nodeOf(from));
                    if (!timing) {
                        pending += passage.amount * stretch;
                        tally(
                                sender,
                                crowd,
                                passage.channel.isEager(bytes)
                                        ? clocks[sender]
                                        : Math.max(clocks[sender], clocks[receiver]));
                    } else {
                        time(sender, receiver, crowd, bytes, passage.moving * stretch, shared, clocks);
                    }
                }
            }
        }
        loads.add(passage.route, pending);
    }

    private void count(int visits, Runnable checkpoint) {
        for (untilCheckpoint -= visits; untilCheckpoint <= 0; untilCheckpoint += VISITS_BETWEEN_CHECKPOINTS) {
            checkpoint.run();
        }
    }

    private void tally(int sender, int crowd, double ready) {
        if (crowd >= 0) {
            sharers[crowd]++;
            readySum[crowd] += ready;
        }
        if (several) {
            toSend[passage.queueOf(sender)]++;
        }
        leastLatency = passage.local ? leastLatency : Math.min(leastLatency, passage.latency);
        if (drifting && passage.port != Passage.NO_PORT) {
            portMessages[passage.port]++;
        }
    }

    /** @param shared what its busiest link needs for the whole step */
    private void time(int sender, int receiver, int crowd, double bytes, double alone, double shared, double[] clocks) {
        Channel channel = passage.channel;
        boolean eager = channel.isEager(bytes);
        double matched = eager ? 0 : clocks[receiver];
        double setUp = channel.setUp(bytes);
        posted[sender] += channel.sendOverhead();
        int queue = passage.queueOf(sender);
        if (several && sent[queue]++ == 0) {
            firstPosted[queue] = posted[sender];
        }
        double ready = Math.max(posted[sender], matched) + setUp;
        double departure = ready;
        double onLinks = shared;
        if (messageGap > 0 && passage.port != Passage.NO_PORT) {
            double portFree = nextTurnAtPort(clocks[sender]) + channel.sendOverhead();
            if (drifting && eager) {
                double cycle = channel.sendOverhead()
                        + passage.latency
                        + alone
                        + channel.receiveTime(bytes)
                        + bytes * workTime;
                onLinks = alone
                        + waitWhenDrifted(cycle, alone, Math.max(shared, portMessages[passage.port] * messageGap));
            } else {
                departure = Math.max(ready, portFree);
            }
        }
        double atPort = departure - ready;
        if (transport.isPaced(channel, bytes, fan)) {
            departure = Math.max(departure, queueFreeAt[queue]);
            queueFreeAt[queue] = departure + alone;
            onLinks *= several ? (double) sent[queue] / toSend[queue] : 1;
        }

        // Its links are busy from the sender's first message on, and those of a hub from the nearest rank's.
        double firstReady = Math.max(several ? firstPosted[queue] : posted[sender], matched) + setUp;
        double headStart = several && !passage.local ? passage.latency - leastLatency : 0;
        if (crowd >= 0 && !several && !drifting) {
            // One that comes after the others of its node finds part of their bytes gone.
            headStart = Math.max(0, Math.max(clocks[sender], matched) - readySum[crowd] / sharers[crowd]);
        }
        double onTheMove = Math.max(alone, firstReady - headStart + onLinks - departure);
        double arrival = departure + passage.latency + onTheMove;
        double taking = channel.receiveTime(bytes);
        if (!eager) {
            ended[sender] = Math.max(ended[sender], arrival);
            longestRendezvous = Math.max(longestRendezvous, arrival + taking - Math.max(clocks[sender], matched));
        }
        ended[receiver] = Math.max(ended[receiver], arrival + taking);
        received[receiver] += bytes;
        receiving[receiver] += taking;
        if (firstArrival.length > 0) {
            int inbound = passage.queueOf(receiver);
            firstArrival[inbound] = Math.min(firstArrival[inbound], arrival);
            receivingFrom[inbound] += taking;
        }
        if (arrival + taking > latest) {
            latest = arrival + taking;
            critical = new Breakdown()
                    .add(Cause.SOFTWARE, posted[sender] - clocks[sender] + setUp + taking)
                    .add(Cause.MESSAGE_RATE, atPort)
                    .add(passage.waitingCause(), passage.latency)
                    .add(passage.movingCause(), departure - ready - atPort + passage.moving)
                    .add(Passage.sharingCause(passage.local), onTheMove - passage.moving);
        }
    }

    /**
     * Over many steps a port's queue spreads its ranks out, so that one sends while another takes its message in. A
     * step then lasts a rank's own cycle or the port's time for all, whichever is longer, and a little more where the
     * two are close. The cube norm follows flow fidelity through that knee.
     */
    private static double waitWhenDrifted(double cycle, double alone, double forAll) {
        return Math.max(
                0, Math.min(forAll - alone, Math.cbrt(cycle * cycle * cycle + forAll * forAll * forAll) - cycle));
    }

    /** When the port can start one more message. */
    private double nextTurnAtPort(double begun) {
        int port = passage.port;
        firstDeparture[port] = departures[port] == 0 ? begun : Math.min(firstDeparture[port], begun);
        return firstDeparture[port] + departures[port]++ * messageGap;
    }

    /** A processor takes its messages in one after another once it has posted its sends, and then works on them. */
    private void finish(Phase.Action action, double[] clocks) {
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
            double done = Math.max(ended[i], takenIn(i));
            double working = workTime == 0 || received[i] == 0
                    ? 0
                    : Math.max(received[i] * workTime, workLoads.busyTime(workRoute(i, action)));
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
                .orLonger(new Breakdown()
                        .add(Cause.MESSAGE_RATE, Arrays.stream(departures).max().orElse(0) * messageGap));
    }

    /** Messages that share a link arrive together, so those of the later queue find none of their work done. */
    private double takenIn(int member) {
        double done = posted[member] + receiving[member];
        if (firstArrival.length == 0 || receiving[member] == 0) {
            return done;
        }
        int network = 2 * member;
        int memory = network + 1;
        done = Math.max(done, Math.min(firstArrival[network], firstArrival[memory]) + receiving[member]);
        for (int queue = network; queue <= memory; queue++) {
            done = receivingFrom[queue] > 0 ? Math.max(done, firstArrival[queue] + receivingFrom[queue]) : done;
        }
        return done;
    }

    private Route workRoute(int index, Phase.Action action) {
        transport.layWork(run.groups().get(index / size).rank(index % size), action, work.clear());
        return work;
    }
}
