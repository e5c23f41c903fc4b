package dev.dryrack.worker.device.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.kind.RealDevice;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lwjgl.opencl.AMDDeviceAttributeQuery;
import org.lwjgl.opencl.CL10;

class DriversTest {
    /** A driver that has these texts, and zero for any number. It refuses the board's name if it has none. */
    private static IntFunction<ByteBuffer> driver(String name, String board) {
        return query -> {
            boolean asksBoard = query == AMDDeviceAttributeQuery.CL_DEVICE_BOARD_NAME_AMD;
            DriverException.check(name == null || (asksBoard && board == null) ? -30 : 0, "describe a device");
            String text = asksBoard ? board : query == CL10.CL_DEVICE_NAME ? name : "";
            return ByteBuffer.wrap(Arrays.copyOf(text.getBytes(UTF_8), 64));
        };
    }

    @ParameterizedTest
    @CsvSource({
        "gfx90a:sramecc+:xnack-, AMD Instinct MI210, AMD Instinct MI210",
        "gfx1103, AMD Radeon Graphics, AMD Radeon Graphics (gfx1103)",
        "Tahiti, '', Tahiti",
        "Tesla K40c, , Tesla K40c"
    })
    void aDeviceIsNamedForItsBoard(String name, String board, String expected) {
        assertThat(Drivers.describe(() -> "p", driver(name, board)))
                .map(RealDevice::name)
                .contains(expected);
    }

    @Test
    void aDeviceThatFailsAQueryIsLeftOut() {
        assertThat(Drivers.describe(() -> "p", driver(null, null))).isEmpty();
    }
}
