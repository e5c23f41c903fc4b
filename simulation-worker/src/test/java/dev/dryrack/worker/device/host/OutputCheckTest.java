package dev.dryrack.worker.device.host;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputCheckTest {
    private final OpenClSpec spec = Binder.read(OpenClSpec.class, Json.parse("{\"benchmark\": \"arithmetic\"}"), "");
    private final Kernel kernel = Benchmarks.of(spec).kernel(spec, 1);
    private final Map<Long, Double> expected = Map.of(0L, 2.0, 1L, 0.0);

    @Test
    void roundingIsLetThrough() {
        assertThatNoException()
                .isThrownBy(() -> OutputCheck.require(kernel, expected, position -> expected.get(position) + 1e-6));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, Double.NaN, Double.POSITIVE_INFINITY})
    void aWrongElementIsNamed(double wrong) {
        assertThatThrownBy(() -> OutputCheck.require(kernel, expected, position -> position == 1 ? wrong : 2))
                .hasMessageContaining("element 1 is " + wrong);
    }
}
