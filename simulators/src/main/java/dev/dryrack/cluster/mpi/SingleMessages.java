package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.fabric.Cause;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** A program's own sends and receives, matched by source and tag. */
public final class SingleMessages {
    /** As a receive's source or tag. */
    public static final int ANY = Request.ANY;

    /** A message that no receive has taken. */
    public record Unmatched(int from, int to, long tag) {}

    private final ProgressEngine progress;
    private final Transport transport;
    private final IntPredicate takesAnySource;
    private final IntConsumer done;

    /** Those that hold anything. A rank has one for each source, unless it receives from any. */
    private final Map<Long, Mailbox> mailboxes = new HashMap<>();

    /** @param done is handed the number that a send or a receive was posted with, when it has ended */
    public SingleMessages(ProgressEngine progress, Transport transport, IntPredicate takesAnySource, IntConsumer done) {
        this.progress = progress;
        this.transport = transport;
        this.takesAnySource = takesAnySource;
        this.done = done;
    }

    public void send(int from, int to, int tag, double bytes, int number) {
        Request request = open(from, number);
        long key = key(from, to);
        Mailbox mailbox = mailboxes.computeIfAbsent(key, unknown -> new Mailbox(to));
        progress.send(request, mailbox, to, tag, bytes, 1, Fan.EVEN, false);
        finish(request, key, mailbox, 0);
    }

    public void receive(int from, int to, int tag, int number) {
        Request request = open(to, number);
        long key = key(from, to);
        Mailbox mailbox = mailboxes.computeIfAbsent(key, unknown -> new Mailbox(to));
        finish(request, key, mailbox, progress.receive(request, mailbox, from, tag, 1));
    }

    /** That of the lowest sender. */
    public Optional<Unmatched> firstUnmatched() {
        return mailboxes.values().stream()
                .flatMap(mailbox -> mailbox.oldestUnexpected().stream())
                .map(message -> new Unmatched(message.from, message.to, message.tag))
                .min(Comparator.comparingInt(Unmatched::from).thenComparingInt(Unmatched::to));
    }

    /** Multiplying by an odd number keeps pairs apart, and spreads those of neighbours over the table. */
    private long key(int from, int to) {
        return ((long) (takesAnySource.test(to) ? ANY : from) << 32 | to) * 0x9E3779B97F4A7C15L;
    }

    private Request open(int rank, int number) {
        Request request = new Request(rank, transport) {
            @Override
            void complete() {
                done.accept(number);
            }
        };
        request.advanceTo(Cause.COMPUTE, progress.now());
        return request;
    }

    private void finish(Request request, long key, Mailbox mailbox, double receiving) {
        if (mailbox.isEmpty()) {
            mailboxes.remove(key);
        }
        if (progress.finishPosting(request, receiving)) {
            request.complete();
        }
    }
}
