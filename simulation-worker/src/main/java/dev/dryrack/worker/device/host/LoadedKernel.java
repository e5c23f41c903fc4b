package dev.dryrack.worker.device.host;

import static dev.dryrack.worker.device.host.DriverException.check;
import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Interpreter;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.OpenClSource;
import dev.dryrack.opencl.kernel.Operand;
import dev.dryrack.schema.InvalidInputException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.function.LongToDoubleFunction;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryUtil;

/** A kernel built for a device, with its buffers filled. Closing it releases whatever was made, last first. */
final class LoadedKernel implements AutoCloseable {
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private final IntBuffer status = BufferUtils.createIntBuffer(1);
    private final long device;
    private final Kernel kernel;
    private final Map<String, LongToDoubleFunction> inputs;
    private long context;
    private long queue;
    private long handle;
    private long output;

    LoadedKernel(long device, Kernel kernel) {
        this.device = device;
        this.kernel = kernel;
        inputs = Interpreter.inputsOf(kernel);
    }

    void load() {
        context = made(CL10.clCreateContext(null, device, null, 0, status), "open the device", CL10::clReleaseContext);
        queue = made(
                CL10.clCreateCommandQueue(context, device, CL10.CL_QUEUE_PROFILING_ENABLE, status),
                "make a queue",
                CL10::clReleaseCommandQueue);
        build();
        int argument = 0;
        for (Buffer buffer : kernel.arguments()) {
            long memory = upload(buffer);
            output = buffer.role() == Buffer.Role.OUTPUT ? memory : output;
            check(CL10.clSetKernelArg1p(handle, argument++, memory), "pass a buffer");
        }
        for (Operand.Parameter parameter : kernel.parameters()) {
            ByteBuffer value = BufferUtils.createByteBuffer(parameter.type().bytes());
            parameter.type().put(value, parameter.value());
            check(CL10.clSetKernelArg(handle, argument++, value.flip()), "pass a parameter");
        }
    }

    private void build() {
        long program = made(
                CL10.clCreateProgramWithSource(context, OpenClSource.of(kernel), status),
                "read the kernel",
                CL10::clReleaseProgram);
        if (CL10.clBuildProgram(program, device, "", null, 0) != CL10.CL_SUCCESS) {
            ByteBuffer log = BufferUtils.createByteBuffer(1 << 20);
            CL10.clGetProgramBuildInfo(program, device, CL10.CL_PROGRAM_BUILD_LOG, log, null);
            throw new DriverException("the driver could not build the kernel: " + Drivers.text(log));
        }
        handle = made(CL10.clCreateKernel(program, kernel.name(), status), "find the kernel", CL10::clReleaseKernel);
    }

    private long upload(Buffer buffer) {
        LongToDoubleFunction content = requireNonNull(inputs.get(buffer.name()));
        ByteBuffer bytes = MemoryUtil.memAlloc((int) buffer.bytes());
        try {
            for (long position = 0; bytes.hasRemaining(); position++) {
                buffer.type().put(bytes, content.applyAsDouble(position));
            }
            return made(
                    CL10.clCreateBuffer(context, CL10.CL_MEM_COPY_HOST_PTR, bytes.flip(), status),
                    "make a buffer",
                    CL10::clReleaseMemObject);
        } finally {
            MemoryUtil.memFree(bytes.clear());
        }
    }

    /** Runs the kernel once, and gives its microseconds by the device's own events. */
    double launch(boolean fromEnqueueing) {
        PointerBuffer event = BufferUtils.createPointerBuffer(1);
        int queued = CL10.clEnqueueNDRangeKernel(
                queue, handle, 1, null, size(kernel.workItems()), size(kernel.workGroupSize()), null, event);
        if (queued != CL10.CL_SUCCESS) {
            requireWorkGroupFits();
        }
        check(queued, "launch the kernel");
        try {
            check(CL10.clWaitForEvents(event), "run the kernel");
            int from = fromEnqueueing ? CL10.CL_PROFILING_COMMAND_QUEUED : CL10.CL_PROFILING_COMMAND_START;
            return (nanoseconds(event.get(0), CL10.CL_PROFILING_COMMAND_END) - nanoseconds(event.get(0), from)) / 1e3;
        } finally {
            CL10.clReleaseEvent(event.get(0));
        }
    }

    /** Asked only after a refusal, since some drivers report a lower limit than they keep to. */
    private void requireWorkGroupFits() {
        PointerBuffer limit = BufferUtils.createPointerBuffer(1);
        int asked = CL10.clGetKernelWorkGroupInfo(handle, device, CL10.CL_KERNEL_WORK_GROUP_SIZE, limit, null);
        if (asked == CL10.CL_SUCCESS && limit.get(0) < kernel.workGroupSize()) {
            throw new InvalidInputException(
                    "/spec/workGroupSize",
                    "expected at most " + limit.get(0) + ", which is this device's limit for this kernel");
        }
    }

    /** Holds what the first and the last work-group wrote against what Java computes. */
    void checkOutput() {
        DataType type = kernel.output().type();
        for (long group : new TreeSet<>(List.of(0L, kernel.workGroups() - 1))) {
            Map<Long, Double> expected = Interpreter.run(kernel, group, inputs);
            long first = Collections.min(expected.keySet());
            int length = (int) (Collections.max(expected.keySet()) - first + 1);
            ByteBuffer bytes = BufferUtils.createByteBuffer(length * type.bytes());
            check(
                    CL10.clEnqueueReadBuffer(queue, output, true, first * type.bytes(), bytes, null, null),
                    "read the output");
            OutputCheck.require(
                    kernel, expected, position -> type.get(bytes.position((int) (position - first) * type.bytes())));
        }
    }

    private static long nanoseconds(long event, int moment) {
        LongBuffer time = BufferUtils.createLongBuffer(1);
        check(CL10.clGetEventProfilingInfo(event, moment, time, null), "time the kernel");
        return time.get(0);
    }

    private static PointerBuffer size(long items) {
        return BufferUtils.createPointerBuffer(1).put(0, items);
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
