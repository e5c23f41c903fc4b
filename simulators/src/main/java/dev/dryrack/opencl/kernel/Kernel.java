package dev.dryrack.opencl.kernel;

import java.util.List;

/**
 * A kernel and the range that it runs on.
 *
 * @param buffers in the order of the kernel's arguments, which the parameters follow; local ones are not arguments
 * @param operations the useful arithmetic of one work-item, where a multiply-add is two
 * @param bytes what one work-item reads of the memory that is being measured
 */
public record Kernel(
        String name,
        int workGroupSize,
        long workGroups,
        List<Buffer> buffers,
        List<Operand.Parameter> parameters,
        List<Statement> body,
        double operations,
        double bytes) {

    public long workItems() {
        return workGroups * workGroupSize;
    }

    /** The size of all its buffers with that role. */
    public long bytesOf(Buffer.Role role) {
        return buffers.stream()
                .filter(buffer -> buffer.role() == role)
                .mapToLong(Buffer::bytes)
                .sum();
    }

    public List<Buffer> arguments() {
        return buffers.stream()
                .filter(buffer -> buffer.role() != Buffer.Role.LOCAL)
                .toList();
    }

    public Buffer output() {
        return buffers.stream()
                .filter(buffer -> buffer.role() == Buffer.Role.OUTPUT)
                .findFirst()
                .orElseThrow();
    }
}
