package dev.dryrack.cluster.mpi;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.dryrack.cluster.fabric.Cause;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.StreamSupport;

/** A program's own sends and receives, matched by source and tag. */
public final class SingleMessages {
    /** As a receive's source or tag. */
    public static final int ANY = Request.ANY;

    private static final int RANK_BITS = 24;

    /** A message that no receive has taken. */
    public record Unmatched(int from, int to, long tag) {}

    private final ProgressEngine progress;
    private final Transport transport;
    private final IntPredicate takesWildcards;
    private final IntConsumer done;

    /** Those that hold anything. A rank has one for each source and tag, so that none is searched, unless it uses wildcards. */
    private final LongObjectHashMap<Mailbox> mailboxes = new LongObjectHashMap<>();

    /** @param done is handed the number that a send or a receive was posted with, when it has ended */
    public SingleMessages(ProgressEngine progress, Transport transport, IntPredicate takesWildcards, IntConsumer done) {
        this.progress = progress;
        this.transport = transport;
        this.takesWildcards = takesWildcards;
        this.done = done;
    }

    public void send(int from, int to, int tag, double bytes, int number) {
        Request request = open(from, number);
        long key = key(from, to, tag);
        Mailbox mailbox = mailbox(key, to);
        progress.send(request, mailbox, to, tag, bytes, 1, Fan.EVEN, false);
        finish(request, key, mailbox, 0);
    }

    public void receive(int from, int to, int tag, int number) {
        Request request = open(to, number);
        long key = key(from, to, tag);
        Mailbox mailbox = mailbox(key, to);
        finish(request, key, mailbox, progress.receive(request, mailbox, from, tag, 1));
    }

    /** That of the lowest sender. */
    public Optional<Unmatched> firstUnmatched() {
        return StreamSupport.stream(mailboxes.values().spliterator(), false)
                .flatMap(mailbox -> mailbox.value.oldestUnexpected().stream())
                .map(message -> new Unmatched(message.from, message.to, message.tag))
                .min(Comparator.comparingInt(Unmatched::from)
                        .thenComparingInt(Unmatched::to)
                        .thenComparingLong(Unmatched::tag));
    }

    /** Two sources or tags may share a key, as a mailbox tells them apart. Two receivers never do. */
    private long key(int from, int to, int tag) {
        if (tag >= ANY && takesWildcards.test(to)) {
            return to;
        }
        long hash = ((long) from << 32 ^ tag) * 0x9E3779B97F4A7C15L;
        return (hash | Long.MIN_VALUE) >>> RANK_BITS << RANK_BITS | to;
    }

    private Mailbox mailbox(long key, int rank) {
        int slot = mailboxes.indexOf(key);
        if (mailboxes.indexExists(slot)) {
            return mailboxes.indexGet(slot);
        }
        Mailbox mailbox = new Mailbox(rank);
        mailboxes.indexInsert(slot, key, mailbox);
        return mailbox;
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
