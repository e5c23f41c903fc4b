package dev.dryrack.worker.device.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.DataType;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.AMDDeviceAttributeQuery;
import org.lwjgl.opencl.CL;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.Platform;

/** Asks the installed drivers for their devices. */
final class Drivers {
    private static final int MAX_FOUND = 64;
    private static final int MAX_NAME = 200;

    record Found(long id, RealDevice description) {}

    private Drivers() {}

    /** In the drivers' order. There are none where OpenCL is not installed. */
    static List<Found> devices() {
        if (Platform.get() == Platform.LINUX && Configuration.OPENCL_LIBRARY_NAME.get() == null) {
            // The name without a version comes only with the development package.
            Configuration.OPENCL_LIBRARY_NAME.set("libOpenCL.so.1");
        }
        // Most hosts have no OpenCL, and LWJGL would greet each of them with five lines of advice.
        Configuration.DEBUG_STREAM.set(new PrintStream(OutputStream.nullOutputStream()));
        try {
            CL.getFunctionProvider();
        } catch (LinkageError noLoader) {
            System.out.println("not installed, so this worker only simulates (" + noLoader.getMessage() + ")");
            return List.of();
        }
        List<Found> found = new ArrayList<>();
        for (long platform : ids(CL10::clGetPlatformIDs)) {
            for (long id : ids((all, count) -> CL10.clGetDeviceIDs(platform, CL10.CL_DEVICE_TYPE_ALL, all, count))) {
                describe(
                                () -> text(answer(
                                        (value, size) ->
                                                CL10.clGetPlatformInfo(platform, CL10.CL_PLATFORM_VERSION, value, size),
                                        "describe its platform")),
                                name -> answer(
                                        (value, size) -> CL10.clGetDeviceInfo(id, name, value, size),
                                        "describe a device"))
                        .ifPresent(device -> found.add(new Found(id, device)));
            }
        }
        return found;
    }

    private interface Listing {
        int fill(PointerBuffer ids, IntBuffer count);
    }

    /** Having none to list is reported as an error, and is none here. */
    private static long[] ids(Listing listing) {
        PointerBuffer ids = BufferUtils.createPointerBuffer(MAX_FOUND);
        IntBuffer count = BufferUtils.createIntBuffer(1);
        int found = listing.fill(ids, count) == CL10.CL_SUCCESS ? Math.min(MAX_FOUND, count.get(0)) : 0;
        return IntStream.range(0, found).mapToLong(ids::get).toArray();
    }

    /** One driver's or device's fault must not hide the others, so it is only logged. */
    static Optional<RealDevice> describe(Supplier<String> platform, IntFunction<ByteBuffer> info) {
        try {
            long type = info.apply(CL10.CL_DEVICE_TYPE).getLong(0);
            List<String> extensions = List.of(UTF_8.decode(info.apply(CL10.CL_DEVICE_EXTENSIONS))
                    .toString()
                    .split("\\W+"));
            List<String> types = Stream.of(DataType.values())
                    .filter(data -> data != DataType.DOUBLE || extensions.contains("cl_khr_fp64"))
                    .filter(data -> data != DataType.HALF || extensions.contains("cl_khr_fp16"))
                    .map(DataType::toString)
                    .toList();
            return Optional.of(new RealDevice(
                    nameOf(info),
                    text(info.apply(CL10.CL_DEVICE_VENDOR)),
                    (type & CL10.CL_DEVICE_TYPE_CPU) != 0
                            ? "cpu"
                            : (type & CL10.CL_DEVICE_TYPE_GPU) != 0 ? "gpu" : "accelerator",
                    platform.get(),
                    text(info.apply(CL10.CL_DRIVER_VERSION)),
                    info.apply(CL10.CL_DEVICE_MAX_COMPUTE_UNITS).getInt(0),
                    info.apply(CL10.CL_DEVICE_MAX_CLOCK_FREQUENCY).getInt(0),
                    (int) info.apply(CL10.CL_DEVICE_MAX_WORK_GROUP_SIZE).getLong(0),
                    info.apply(CL10.CL_DEVICE_LOCAL_MEM_SIZE).getLong(0),
                    info.apply(CL10.CL_DEVICE_GLOBAL_MEM_CACHE_SIZE).getLong(0),
                    info.apply(CL10.CL_DEVICE_MAX_MEM_ALLOC_SIZE).getLong(0),
                    types));
        } catch (DriverException e) {
            System.out.println("a device is left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** AMD's drivers name a device for its instruction set, which different boards share, and give the board apart. */
    private static String nameOf(IntFunction<ByteBuffer> info) {
        String name = text(info.apply(CL10.CL_DEVICE_NAME));
        try {
            String board = text(info.apply(AMDDeviceAttributeQuery.CL_DEVICE_BOARD_NAME_AMD));
            // A board that the driver does not know is just "AMD Radeon Graphics".
            return board.isEmpty() ? name : board.endsWith("Graphics") ? board + " (" + name + ")" : board;
        } catch (DriverException otherVendor) {
            return name;
        }
    }

    /** One of OpenCL's queries, which gives the size of its answer when it has nowhere to put that. */
    interface InfoQuery {
        int ask(@Nullable ByteBuffer value, @Nullable PointerBuffer size);
    }

    /** The whole answer, with zeros after it. */
    static ByteBuffer answer(InfoQuery query, String what) {
        PointerBuffer size = BufferUtils.createPointerBuffer(1);
        DriverException.check(query.ask(null, size), what);
        ByteBuffer value = BufferUtils.createByteBuffer((int) size.get(0) + Long.BYTES);
        DriverException.check(query.ask(value, null), what);
        return value;
    }

    /** On one line, without the padding that some drivers add. */
    private static String text(ByteBuffer bytes) {
        String text =
                UTF_8.decode(bytes).toString().replaceAll("[\\p{Cntrl} ]+", " ").strip();
        return text.substring(0, Math.min(MAX_NAME, text.length()));
    }
}
