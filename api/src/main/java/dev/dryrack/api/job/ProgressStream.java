package dev.dryrack.api.job;

import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** A job's progress as server-sent events, until it ends. */
final class ProgressStream {
    /** A comment goes out this often when nothing changes, which is how a client that has gone is noticed. */
    private static final long KEEP_ALIVE_NANOS = TimeUnit.SECONDS.toNanos(15);

    record Event(JobState state, Progress progress) {}

    private final SseEmitter emitter = new SseEmitter(0L);
    private final Supplier<Optional<StoredJob>> job;
    private @Nullable Event last;
    private long sentAt;

    private ProgressStream(Supplier<Optional<StoredJob>> job) {
        this.job = job;
    }

    /** @param admitted whether the client may still read */
    static SseEmitter open(UUID id, JobStore jobs, JobWatcher watcher, BooleanSupplier admitted) {
        ProgressStream stream = new ProgressStream(() -> admitted.getAsBoolean() ? jobs.find(id) : Optional.empty());
        stream.emitter.onCompletion(watcher.watch(id, stream::update, stream.emitter::complete)::cancel);
        return stream.emitter;
    }

    private void update() {
        Event event = job.get()
                .map(found -> new Event(found.state(), Progress.of(found)))
                .orElse(null);
        if (event != null && !event.equals(last)) {
            send(SseEmitter.event().name("progress").data(event, MediaType.APPLICATION_JSON));
            last = event;
        } else if (System.nanoTime() - sentAt > KEEP_ALIVE_NANOS) {
            send(SseEmitter.event().comment(""));
        }
        if (event == null || event.state().ended()) {
            emitter.complete();
        }
    }

    private void send(SseEmitter.SseEventBuilder event) {
        sentAt = System.nanoTime();
        try {
            emitter.send(event);
        } catch (IOException clientHasGone) {
            emitter.complete();
        }
    }
}
