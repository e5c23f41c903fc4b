package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Transfers;
import dev.dryrack.engine.Engine;
import dev.dryrack.engine.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * MPI's protocols as events. It takes each message from its sender's processor over the fabric to its receiver's, for
 * any number of collectives and single messages at once.
 *
 * <p>An eager message leaves at once, and its sender goes on. A larger one waits for its receive to be posted, and its
 * sender for its arrival. Messages are pooled, so memory follows what is under way.
 */
public final class ProgressEngine {
    /** A rank holds this many eager messages of collectives that it has not reached. Further senders wait. */
    private static final int EAGER_CREDITS = 64;

    /** With this many messages on a link, re-rating all whenever one comes or goes would be most of the work. */
    private static final int CROWD = 96;

    private static final double CROWDED_TOLERANCE = 0.01;

    private static final double ROUNDING = 1e-8;

    private final Transfers transfers;
    private final Engine engine;
    private final IntConsumer onArrival = this::arrive;
    private final IntConsumer onReady = this::depart;
    private final Passage passage = new Passage();
    private final Route work = new Route();

    private final List<Message> messages = new ArrayList<>();
    private @Nullable Message pool;

    // For each rank.
    private final double[] processorFreeAt;
    private final int[] creditsUsed;
    private final double[] queueFreeAt;

    private final double messageGap;
    private final boolean portsAreShared;
    private final double[] portFreeAt;

    /** @param fan the most messages that a rank has under way at once */
    public ProgressEngine(Fabric fabric, int fan) {
        this(fabric, fan, IntUnaryOperator.identity());
    }

    /** @param representative gives the link that stands for a link, where only some of the ranks are run */
    ProgressEngine(Fabric fabric, int fan, IntUnaryOperator representative) {
        boolean crowded = Math.max(1, fabric.typicalHops() / 4) * fabric.ranksPerNode() * fan > CROWD
                && (fabric.ranksPerNode() > 1 || fabric.cluster().mpi() != null);
        engine = crowded ? new Engine(CROWDED_TOLERANCE) : new Engine();
        transfers = new Transfers(fabric, engine, representative);
        processorFreeAt = new double[fabric.ranks()];
        creditsUsed = new int[fabric.ranks()];
        queueFreeAt = new double[2 * fabric.ranks()];
        messageGap = Transport.messageGap(fabric);
        portsAreShared = messageGap > 0 && fabric.ranksPerNode() > 1;
        portFreeAt = new double
                [messageGap > 0 ? fabric.nodes() * fabric.cluster().network().ports() : 0];
    }

    /** For other traffic on the same links. */
    public Transfers transfers() {
        return transfers;
    }

    double now() {
        return engine.now();
    }

    /**
     * @param slowdown the factor by which blocking in the switches stretches it
     * @param mayHold whether it waits if its receiver has no credit left, which could deadlock a program's own messages
     */
    void send(
            Request request,
            Mailbox mailbox,
            int to,
            long tag,
            double bytes,
            double slowdown,
            Fan fan,
            boolean mayHold) {
        Message message = claim(request.transport);
        message.from = request.rank;
        message.to = to;
        message.tag = tag;
        message.bytes = bytes;
        message.slowdown = slowdown;
        message.arrived = false;
        Channel channel = request.transport.channel(request.rank, to, bytes);
        message.take(request.transport, channel, fan);
        occupy(request, channel.sendOverhead());
        message.copy(request);

        message.receiver = mailbox.match(message);
        boolean expected = message.receiver != null;
        boolean eager = channel.isEager(bytes) && (expected || !mayHold || creditsUsed[mailbox.rank] < EAGER_CREDITS);
        message.onCredit = eager && !expected && mayHold;
        message.sender = eager ? null : request;
        request.outstanding += eager ? 0 : 1;
        creditsUsed[mailbox.rank] += message.onCredit ? 1 : 0;
        if (eager || expected) {
            post(message);
        }
    }

    /** Posts a receive of so many messages, and gives the processor's time for those that are already there. */
    double receive(Request request, Mailbox mailbox, int source, long tag, int count) {
        request.source = source;
        request.tag = tag;
        request.unmatched = count;
        request.outstanding += count;
        double receiving = 0;
        Message message = count == 0 ? null : mailbox.post(request);
        while (message != null) {
            Message following = message.next;
            message.receiver = request;
            creditsUsed[request.rank] -= message.onCredit ? 1 : 0;
            if (message.arrived) {
                receiving += take(request, message);
                request.outstanding--;
            } else if (message.sender != null) {
                message.waitFor(request);
                post(message);
            }
            message = following;
        }
        return receiving;
    }

    /**
     * Ends the posting, and says whether the request is complete already. If not, it is told when it is.
     *
     * @param receiving what {@link #receive} gave
     */
    boolean finishPosting(Request request, double receiving) {
        occupy(request, receiving);
        return request.outstanding == 0 && !startWork(request);
    }

    private void occupy(Request request, double time) {
        if (time > 0) {
            request.spend(Cause.SOFTWARE, Math.max(0, processorFreeAt[request.rank] - request.time()) + time);
            processorFreeAt[request.rank] = request.time();
        }
    }

    /**
     * A rank posts a whole window of messages in one event, though its processor gets to them one by one. Where ranks
     * share a port, each message queues there only when its time has come, so that their windows interleave.
     */
    private void post(Message message) {
        double ahead = message.time() - message.channel.sendOverhead() - engine.now();
        if (portsAreShared && ahead > ROUNDING * message.time()) {
            engine.timer(ahead, onReady, message.id);
        } else {
            depart(message.id);
        }
    }

    /** Starts a message at the time on its clock, and puts on that clock what it would need if it were alone. */
    private void depart(int id) {
        Message message = messages.get(id);
        Transport transport = message.transport;
        transport.lay(message.from, message.to, message.bytes, message.fan, passage);
        message.local = passage.local;
        message.spend(Cause.SOFTWARE, passage.channel.setUp(message.bytes));
        if (messageGap > 0 && passage.port != Passage.NO_PORT) {
            double turn = Math.max(portFreeAt[passage.port], engine.now());
            portFreeAt[passage.port] = turn + messageGap;
            double departure = turn + passage.channel.sendOverhead();
            if (turn > engine.now() && departure > message.time()) {
                message.advanceTo(Cause.MESSAGE_RATE, departure);
            }
        }
        double stretch = passage.local ? 1 : message.slowdown;
        if (transport.isPaced(passage.channel, message.bytes, message.fan)) {
            int queue = passage.queueOf(message.from);
            message.advanceTo(passage.movingCause(), Math.max(message.time(), queueFreeAt[queue]));
            queueFreeAt[queue] = message.time() + passage.moving * stretch;
        }
        message.spend(passage.waitingCause(), passage.latency);
        double delay = Math.max(0, message.time() - engine.now());
        message.spend(passage.movingCause(), passage.moving);
        transfers.start(passage.route, passage.amount * stretch, delay, onArrival, message.id);
    }

    private void arrive(int id) {
        Message message = messages.get(id);
        message.advanceTo(Passage.sharingCause(message.local), engine.now());
        message.arrived = true;
        Request sender = message.sender;
        Request receiver = message.receiver;
        if (sender != null) {
            sender.waitFor(message);
        }
        if (receiver != null) {
            receiver.waitFor(message);
            occupy(receiver, take(receiver, message));
            endOne(receiver);
        }
        if (sender != null) {
            endOne(sender);
        }
    }

    /** Is done with a message, and gives the processor time that this takes. */
    private double take(Request request, Message message) {
        request.received += message.bytes;
        message.next = pool;
        pool = message;
        return message.channel.receiveTime(message.bytes);
    }

    private void endOne(Request request) {
        if (--request.outstanding == 0 && !startWork(request)) {
            request.complete();
        }
    }

    /** Starts what the rank's processor has left to do, and says whether there is anything. */
    private boolean startWork(Request request) {
        double bytes = request.received;
        request.received = 0;
        double alone = bytes * request.workTime;
        double busyFor = Math.max(0, request.time() - engine.now());
        if (alone == 0 && busyFor == 0) {
            return false;
        }
        IntConsumer done = unused -> {
            request.advanceTo(Cause.COMPUTE, engine.now());
            request.complete();
        };
        if (alone > 0) {
            request.transport.layWork(request.rank, request.action, work.clear().limitRate(bytes / alone));
            transfers.start(work, bytes, busyFor, done, 0);
        } else {
            engine.timer(busyFor, done, 0);
        }
        return true;
    }

    private Message claim(Transport transport) {
        Message message = pool;
        if (message == null) {
            message = new Message(messages.size(), transport);
            messages.add(message);
        }
        pool = message.next;
        return message;
    }
}
