package dev.dryrack.machine;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("What a calibration adds to a machine, apart from its physical values. Override it with null to leave it out.")
public record Calibrated(
        @Doc("The workloads that were measured.") @Default("[]")
        List<Coverage> covers,

        @Doc("Curves for what the model misses.") @Default("[]")
        List<Correction> corrections,

        @Doc("The 90th percentile of the relative error, on the largest run when that was left out of the fit.")
        @Range(min = 0)
        @Nullable
        Double extrapolationError,

        @Doc("The same, on the points that were fitted.") @Range(min = 0) @Nullable
        Double fitError,

        @Doc("Whether the model could not be brought near the measurements.") @Default("false")
        boolean failed,

        @Doc("The values that the measurements hardly felt. Bands cover what these could do.") @Default("[]")
        List<Doubt> doubts) {

    /** Where it stands in a machine's description. */
    public static final String FIELD = "calibration";

    @Doc("A workload, and how far its measurements reached.")
    public record Coverage(
            String kind,

            @Doc("The fields of the spec that name the workload.")
            ObjectNode where,

            @Doc("The least and the most of each numeric field.")
            Map<String, Span> spans) {}

    public record Span(double min, double max) {}

    @Doc("A value that could lie anywhere between two ends.")
    public record Doubt(
            String path,
            @Doc("The overrides that put it at the end where runs are quicker.") ObjectNode quick,
            ObjectNode slow) {}

    @Doc("Factors on a workload's times, by size.")
    public record Correction(
            String kind,
            ObjectNode where,

            @Doc("Whether it is for runs on one node, or on several.")
            boolean withinNode,

            @Doc("Of the runs that it was drawn through. The curve with the nearest number is taken.") @Range(min = 1) @Nullable
            Integer ranksPerNode,

            @Doc("The field of the spec that has the size.") String along,
            @Doc("In rising order.") @Range(min = 0) List<Double> sizes,
            @Range(min = 1e-3, max = 1e3) List<Double> factors,

            @Doc("Where the algorithm bundled many ranks' blocks into each message.") @Nullable
            Bundling bundling) {

        public Correction {
            if (sizes.isEmpty() || sizes.size() != factors.size()) {
                throw new InvalidInputException("/factors", "expected a factor for each size, and at least one");
            }
            if (IntStream.range(1, sizes.size()).anyMatch(i -> sizes.get(i) <= sizes.get(i - 1))) {
                throw new InvalidInputException("/sizes", "expected sizes in rising order");
            }
        }

        /**
         * What is missed goes partly with the size of a block, and partly with that of a message. Where blocks are
         * bundled, more ranks make messages like those of a larger size, so both sizes have an equal say.
         */
        public double factorAt(double size, long ranks) {
            if (bundling == null || size > bundling.upTo()) {
                return factorAt(size);
            }
            double alike = Math.min(bundling.upTo(), size * (double) ranks / bundling.ranks());
            return Math.sqrt(factorAt(size) * factorAt(alike));
        }

        /** Straight between the known sizes on log axes, and flat beyond them. */
        public double factorAt(double size) {
            int found = Collections.binarySearch(sizes, size);
            int above = found >= 0 ? found : -found - 1;
            if (above == 0 || above == sizes.size()) {
                return factors.get(Math.min(above, sizes.size() - 1));
            }
            double low = Math.log1p(sizes.get(above - 1));
            double share = (Math.log1p(size) - low) / (Math.log1p(sizes.get(above)) - low);
            return factors.get(above - 1) * Math.pow(factors.get(above) / factors.get(above - 1), share);
        }
    }

    public record Bundling(
            @Doc("The largest such size.") @Range(min = 0) double upTo,
            @Doc("Of the largest run.") @Range(min = 1) int ranks) {}

    /** Whether a resolved spec has all these values. */
    public static boolean matches(ObjectNode where, ObjectNode spec) {
        return where.propertyStream().allMatch(field -> field.getValue().equals(spec.get(field.getKey())));
    }
}
