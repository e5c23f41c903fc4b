package dev.dryrack.cluster.mpi;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a rank's receives meet the messages of one communicator: MPI's queues of posted receives and of unexpected
 * messages. Each is searched from its oldest entry for the source and the tag, so messages do not overtake.
 */
final class Mailbox {
    final int rank;

    private @Nullable Request firstPosted;
    private @Nullable Request lastPosted;
    private @Nullable Message firstUnexpected;
    private @Nullable Message lastUnexpected;

    Mailbox(int rank) {
        this.rank = rank;
    }

    /** The receive that a new message is for, or null if it has to wait for one. */
    @Nullable
    Request match(Message message) {
        Request before = null;
        for (Request posted = firstPosted; posted != null; before = posted, posted = posted.next) {
            if (fits(posted, message)) {
                if (--posted.unmatched == 0) {
                    if (before == null) {
                        firstPosted = posted.next;
                    } else {
                        before.next = posted.next;
                    }
                    lastPosted = posted.next == null ? before : lastPosted;
                }
                return posted;
            }
        }
        message.next = null;
        if (lastUnexpected == null) {
            firstUnexpected = message;
        } else {
            lastUnexpected.next = message;
        }
        lastUnexpected = message;
        return null;
    }

    /** Posts a receive, and gives the first of the waiting messages that are for it. They are linked by next. */
    @Nullable
    Message post(Request request) {
        Message firstTaken = null;
        Message lastTaken = null;
        Message before = null;
        Message message = firstUnexpected;
        while (message != null && request.unmatched > 0) {
            Message following = message.next;
            if (fits(request, message)) {
                request.unmatched--;
                if (before == null) {
                    firstUnexpected = following;
                } else {
                    before.next = following;
                }
                lastUnexpected = following == null ? before : lastUnexpected;
                message.next = null;
                if (lastTaken == null) {
                    firstTaken = message;
                } else {
                    lastTaken.next = message;
                }
                lastTaken = message;
            } else {
                before = message;
            }
            message = following;
        }
        if (request.unmatched > 0) {
            request.next = null;
            if (lastPosted == null) {
                firstPosted = request;
            } else {
                lastPosted.next = request;
            }
            lastPosted = request;
        }
        return firstTaken;
    }

    Optional<Message> oldestUnexpected() {
        return Optional.ofNullable(firstUnexpected);
    }

    boolean isEmpty() {
        return firstPosted == null && firstUnexpected == null;
    }

    private static boolean fits(Request request, Message message) {
        return (request.tag == message.tag || request.tag == Request.ANY)
                && (request.source == Request.ANY || request.source == message.from);
    }
}
