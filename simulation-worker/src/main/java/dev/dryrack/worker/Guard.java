package dev.dryrack.worker;

import dev.dryrack.db.connection.Outages;
import dev.dryrack.db.file.FileStore;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.FileRef;
import dev.dryrack.schema.InvalidInputException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Runs a model within the time that a point may take, and turns whatever goes wrong in it into words. */
@Component
class Guard {
    private static final Logger LOG = LoggerFactory.getLogger(Guard.class);

    private final FileStore files;
    private final Duration pointTime;

    Guard(FileStore files, WorkerSettings settings) {
        this.files = files;
        this.pointTime = settings.pointTime();
    }

    /** The job files, each read at most once. */
    InputFiles openFiles() {
        Map<FileRef, Optional<byte[]>> opened = new HashMap<>();
        return file -> opened.computeIfAbsent(file, files::read);
    }

    /**
     * @param onError makes the result from the words for an error
     * @return nothing if the permit was revoked
     */
    <T> Optional<T> run(InputFiles inputs, Permit permit, Function<Context, T> model, Function<String, T> onError) {
        permit.enterModel(pointTime);
        try {
            return Optional.of(model.apply(new Context(inputs, permit::modelMustStop)));
        } catch (CancellationException e) {
            return permit.revoked()
                    ? Optional.empty()
                    : Optional.of(
                            onError.apply("it ran past the " + pointTime.toSeconds() + " s that a point may take"));
        } catch (InvalidInputException e) {
            return Optional.of(onError.apply(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return Optional.of(onError.apply(
                    "it needs more memory than the worker has; make it smaller, or give the worker a larger heap"));
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            if (e instanceof InstrumentFailure || Outages.isOutage(e)) {
                throw e;
            }
            // Models are deterministic, so another try would fail in the same way.
            LOG.error("The model failed", e);
            return Optional.of(onError.apply("the model failed, which is a fault in Dryrack: " + e));
        } finally {
            permit.leaveModel();
        }
    }
}
