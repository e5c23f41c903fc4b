package dev.dryrack.worker.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.worker.InstrumentFailure;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChildProcessTest {
    private static final Duration PATIENT = Duration.ofMinutes(1);

    /** A stand-in for a driver, which does as each request says. */
    private static ChildProcess child() {
        return new ChildProcess(new ProcessBuilder("sh", "-c", """
                while read -r request; do
                  case $request in
                    *crash*) kill -KILL $$ ;;
                    *hang*) sleep 60 ;;
                    *refuse*) echo 'dryrack-reply {"error": "no such thing"}' ;;
                    *) echo 'chatter from the driver'; echo 'dryrack-reply {"result": 7}' ;;
                  esac
                done"""));
    }

    @ParameterizedTest
    @CsvSource({"crash, 60, with status 137", "hang, 0, did not finish within", "refuse, 60, no such thing"})
    void aFailureEndsThatRequestAndNotTheNext(String act, int seconds, String message) {
        try (ChildProcess child = child()) {
            assertThatThrownBy(() -> child.ask(Json.tree(act), Duration.ofSeconds(seconds), () -> false))
                    .isInstanceOf(act.equals("refuse") ? InvalidInputException.class : InstrumentFailure.class)
                    .hasMessageContaining(message);
            assertThat(child.ask(Json.tree("work"), PATIENT, () -> false).asInt())
                    .isEqualTo(7);
        }
    }

    @Test
    void cancellingDoesNotWaitForTheDriver() {
        try (ChildProcess child = child()) {
            assertThatThrownBy(() -> child.ask(Json.tree("hang"), PATIENT, () -> true))
                    .isInstanceOf(CancellationException.class);
        }
    }
}
