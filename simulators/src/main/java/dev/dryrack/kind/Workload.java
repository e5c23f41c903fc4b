package dev.dryrack.kind;

import static java.util.Objects.requireNonNull;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a spec means, in the terms that checks and calibrations need, so that they know no kind's fields by name.
 *
 * @param name the fields of the spec that say what is run, as against its size, its scale and how it is worked out
 * @param size absent for a workload that has none
 * @param onGpus whether it moves data that are in GPU memory
 * @param ends the two memories of a copy, and otherwise empty
 */
public record Workload(
        Activity activity,
        ObjectNode name,
        @Nullable Size size,
        int nodes,
        int ranksPerNode,
        boolean onGpus,
        Medium medium,
        List<String> ends) {

    /** Each has a model, and so an error, of its own. */
    public enum Activity {
        /** Messages between pairs of ranks. */
        MESSAGES,
        MPI_COLLECTIVE,
        NCCL_COLLECTIVE,
        DIRECT_COPY,
        STAGED_COPY,
        ARITHMETIC,
        MEMORY_STREAM,
        /** A kernel that is neither of those two. */
        KERNEL,
        DENSE_TRAINING,
        /** Of a model with experts. */
        EXPERT_TRAINING,
        OTHER;

        public boolean isKernel() {
            return this == ARITHMETIC || this == MEMORY_STREAM || this == KERNEL;
        }
    }

    /** The farthest that its data travel. */
    public enum Medium {
        MEMORY,
        NVLINK,
        PCIE,
        NETWORK
    }

    /**
     * @param field the field in which the spec gives it
     * @param byField the same size as each field that could give it would count it
     */
    public record Size(String field, Map<String, Double> byField) {
        public static Size of(String field, double bytes) {
            return new Size(field, Map.of(field, bytes));
        }

        public double bytes() {
            return requireNonNull(byField.get(field));
        }
    }

    /** One that runs on a single device. */
    public static Workload local(Activity activity, ObjectNode name, @Nullable Size size) {
        return new Workload(activity, name, size, 1, 1, false, Medium.MEMORY, List.of());
    }

    /** A whole program, which has no one size. */
    public static Workload onNodes(Activity activity, ObjectNode name, int nodes, int ranksPerNode, boolean onGpus) {
        return new Workload(
                activity,
                name,
                null,
                nodes,
                ranksPerNode,
                onGpus,
                nodes > 1 ? Medium.NETWORK : Medium.MEMORY,
                List.of());
    }

    /** The fields of a kind's spec that are text, less those that only choose how a point is worked out. */
    public static <S> ObjectNode nameOf(Simulator<?, S> kind, S spec) {
        ObjectNode name = Json.object();
        Binder.write(kind.specType(), spec)
                .propertyStream()
                .filter(field -> field.getValue().isString())
                .forEach(field -> name.set(field.getKey(), field.getValue()));
        return name.without(kind.methodFields());
    }

    /** As the spec gives it, or 0. */
    public long bytes() {
        return size == null ? 0 : (long) size.bytes();
    }

    /** As this field of a spec would count it, or 0. */
    public double bytesAs(String field) {
        return size == null ? 0 : size.byField().getOrDefault(field, 0.0);
    }

    public long ranks() {
        return (long) nodes * ranksPerNode;
    }
}
