package dev.dryrack.worker.device.host;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

class OutputCheckTest {
    /** Each of the four work-items of {@code launch} stores its local id plus one. */
    private static void check(float... output) {
        OpenClSpec spec =
                Binder.read(OpenClSpec.class, Json.parse("{\"benchmark\": \"launch\", \"workGroupSize\": 4}"), "");
        ByteBuffer bytes = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(output);
        OutputCheck.require(Benchmarks.of(spec).recipe(spec, 1).launch(), (region, from, length) -> bytes.array());
    }

    @Test
    void roundingPassesAndAWrongValueDoesNot() {
        assertThatCode(() -> check(1, 2, 3.001f, 4)).doesNotThrowAnyException();
        assertThatThrownBy(() -> check(1, 2, 3.1f, 4)).hasMessageContaining("element 2 is 3.0999");
        assertThatThrownBy(() -> check(1, Float.NaN, 3, 4)).hasMessageContaining("element 1 is NaN");
    }
}
