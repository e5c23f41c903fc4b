package dev.dryrack.worker.device.host;

import static dev.dryrack.worker.device.host.DriverException.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ElementLayout;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.run.Argument;
import dev.dryrack.opencl.run.DeviceMemory;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.schema.InvalidInputException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryUtil;

/** A kernel built for a device, with its buffers filled. Closing it releases whatever was made, last first. */
final class LoadedKernel implements AutoCloseable {
    private static final int CHUNK_BYTES = 4 << 20;

    private final Deque<Runnable> releases = new ArrayDeque<>();
    private final IntBuffer status = BufferUtils.createIntBuffer(1);
    private final long device;
    private final KernelLaunch launch;
    private final Map<Integer, Long> buffers = new HashMap<>();

    /** What puts buffers back as they were, before each run. */
    private final List<Runnable> resets = new ArrayList<>();

    private long context;
    private long queue;
    private long handle;

    LoadedKernel(long device, KernelLaunch launch) {
        this.device = device;
        this.launch = launch;
    }

    void load(String source) {
        context = made(CL10.clCreateContext(null, device, null, 0, status), "open the device", CL10::clReleaseContext);
        queue = made(
                CL10.clCreateCommandQueue(context, device, CL10.CL_QUEUE_PROFILING_ENABLE, status),
                "make a queue",
                CL10::clReleaseCommandQueue);
        build(source);
        DeviceMemory memory = new DeviceMemory(launch);
        List<KernelCode.Parameter> parameters = launch.code().parameters();
        for (int at = 0; at < parameters.size(); at++) {
            MemoryRegion region = parameters.get(at).region();
            if (region == null) {
                ByteBuffer value = bytesOf(parameters.get(at).layout(), (Argument.ByValue)
                        launch.arguments().get(at));
                check(CL10.clSetKernelArg(handle, at, value), "pass a parameter");
            } else if (region.space() == AddressSpace.LOCAL) {
                check(CL10.clSetKernelArg(handle, at, launch.bytesOf(region)), "set local memory aside");
            } else {
                check(CL10.clSetKernelArg1p(handle, at, buffer(region, memory)), "pass a buffer");
            }
        }
    }

    private void build(String source) {
        long program = made(
                CL10.clCreateProgramWithSource(context, source, status), "read the kernel", CL10::clReleaseProgram);
        if (CL10.clBuildProgram(program, device, "", null, 0) != CL10.CL_SUCCESS) {
            ByteBuffer log = Drivers.answer(
                    (value, size) ->
                            CL10.clGetProgramBuildInfo(program, device, CL10.CL_PROGRAM_BUILD_LOG, value, size),
                    "give its compiler's log");
            throw new DriverException("the driver could not build the kernel:\n"
                    + UTF_8.decode(log)
                            .toString()
                            .replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", "")
                            .strip());
        }
        handle = made(
                CL10.clCreateKernel(program, launch.code().name(), status), "find the kernel", CL10::clReleaseKernel);
    }

    private static ByteBuffer bytesOf(ElementLayout layout, Argument.ByValue argument) {
        byte[] bytes = new byte[(int) layout.bytes()];
        for (int at = 0; at < layout.leaves().size(); at++) {
            ElementLayout.Leaf leaf = layout.leaves().get(at);
            leaf.type().write(bytes, (int) leaf.offset(), argument.content().at(at, leaf.type()));
        }
        return BufferUtils.createByteBuffer(bytes.length).put(bytes).flip();
    }

    /** A kernel that is steered by what it writes would take another path on each run, so that is put back. */
    private long buffer(MemoryRegion region, DeviceMemory memory) {
        long bytes = launch.bytesOf(region);
        long filled = allocate(bytes);
        ByteBuffer chunk = MemoryUtil.memAlloc((int) Math.min(CHUNK_BYTES, bytes));
        try {
            for (long from = 0; from < bytes; from += CHUNK_BYTES) {
                chunk.clear()
                        .put(memory.initial(region, from, (int) Math.min(CHUNK_BYTES, bytes - from)))
                        .flip();
                check(CL10.clEnqueueWriteBuffer(queue, filled, true, from, chunk, null, null), "fill a buffer");
            }
        } finally {
            MemoryUtil.memFree(chunk.clear());
        }
        boolean reset = !region.readOnly() && launch.code().steeringRead().isPresent();
        long passed = reset ? allocate(bytes) : filled;
        if (reset) {
            resets.add(() ->
                    check(CL10.clEnqueueCopyBuffer(queue, filled, passed, 0, 0, bytes, null, null), "fill a buffer"));
        }
        buffers.put(region.id(), passed);
        return passed;
    }

    private long allocate(long bytes) {
        return made(
                CL10.clCreateBuffer(context, CL10.CL_MEM_READ_WRITE, bytes, status),
                "make a buffer",
                CL10::clReleaseMemObject);
    }

    /** Runs the kernel once. */
    Repeats.TimedRun launch(boolean fromEnqueueing) {
        resets.forEach(Runnable::run);
        NdRange range = launch.range();
        PointerBuffer global = BufferUtils.createPointerBuffer(range.dimensions());
        PointerBuffer local = BufferUtils.createPointerBuffer(range.dimensions());
        for (int at = 0; at < range.dimensions(); at++) {
            global.put(at, range.groups(at) * range.localSize(at));
            local.put(at, range.localSize(at));
        }
        PointerBuffer event = BufferUtils.createPointerBuffer(1);
        long hostStart = System.nanoTime();
        int queued = CL10.clEnqueueNDRangeKernel(queue, handle, range.dimensions(), null, global, local, null, event);
        if (queued != CL10.CL_SUCCESS) {
            requireWorkGroupFits();
        }
        check(queued, "launch the kernel");
        try {
            check(CL10.clWaitForEvents(event), "run the kernel");
            long hostEnd = System.nanoTime();
            int from = fromEnqueueing ? CL10.CL_PROFILING_COMMAND_QUEUED : CL10.CL_PROFILING_COMMAND_START;
            return new Repeats.TimedRun(
                    ticks(event.get(0), from), ticks(event.get(0), CL10.CL_PROFILING_COMMAND_END), hostStart, hostEnd);
        } finally {
            CL10.clReleaseEvent(event.get(0));
        }
    }

    /** Asked only after a refusal, since some drivers report a lower limit than they keep to. */
    private void requireWorkGroupFits() {
        PointerBuffer limit = BufferUtils.createPointerBuffer(1);
        int asked = CL10.clGetKernelWorkGroupInfo(handle, device, CL10.CL_KERNEL_WORK_GROUP_SIZE, limit, null);
        if (asked == CL10.CL_SUCCESS && limit.get(0) < launch.range().workGroupSize()) {
            throw new InvalidInputException(
                    "/spec",
                    "a work-group may have at most " + limit.get(0)
                            + " work-items, which is this device's limit for this kernel");
        }
    }

    byte[] read(MemoryRegion region, long from, int length) {
        ByteBuffer buffer = BufferUtils.createByteBuffer(length);
        check(
                CL10.clEnqueueReadBuffer(
                        queue, requireNonNull(buffers.get(region.id())), true, from, buffer, null, null),
                "read the output");
        byte[] bytes = new byte[length];
        buffer.get(bytes);
        return bytes;
    }

    private static long ticks(long event, int moment) {
        LongBuffer time = BufferUtils.createLongBuffer(1);
        check(CL10.clGetEventProfilingInfo(event, moment, time, null), "time the kernel");
        return time.get(0);
    }

    private long made(long object, String what, LongConsumer release) {
        check(status.get(0), what);
        releases.push(() -> release.accept(object));
        return object;
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
