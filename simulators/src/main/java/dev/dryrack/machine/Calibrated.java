package dev.dryrack.machine;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

            @Doc("The overrides that put it at the end where runs are quicker.")
            ObjectNode quick,

            ObjectNode slow) {}

    @Doc("Factors on a workload's times, by size.")
    public record Correction(
            String kind,
            ObjectNode where,

            @Doc("Whether it is for runs on one node, or on several.")
            boolean withinNode,

            @Doc("Of the runs that it was drawn through. The curve with the nearest number is taken.")
            @Range(min = 1)
            @Nullable
            Integer ranksPerNode,

            @Doc("The field of the spec that has the size.") String along,
            @Doc("In rising order.") @Range(min = 0) List<Double> sizes,
            @Range(min = 1e-3, max = 1e3) List<Double> factors,

            @Doc("At each size, how much the log of the factor changed over the last doubling of the nodes.")
            @Default("[]")
            @Range(min = 0)
            List<Double> drifts,

            @Doc("What an MPI library ran at each size, in the largest run.") @Default("[]")
            List<String> algorithms,

            @Doc("At each size, the log by which the factor goes on changing, one doubling beyond that run.")
            @Default("[]")
            List<Double> trends,

            @Doc("That run's ranks.") @Range(min = 1) @Nullable
            Integer ranks) {

        public Correction {
            if (sizes.isEmpty() || sizes.size() != factors.size()) {
                throw new InvalidInputException("/factors", "expected a factor for each size, and at least one");
            }
            if (IntStream.range(1, sizes.size()).anyMatch(i -> sizes.get(i) <= sizes.get(i - 1))) {
                throw new InvalidInputException("/sizes", "expected sizes in rising order");
            }
            if (Stream.of(drifts, algorithms, trends)
                    .anyMatch(list -> !list.isEmpty() && list.size() != sizes.size())) {
                throw new InvalidInputException(
                        "", "expected drifts, algorithms and trends for each size, or for none");
            }
        }

        /**
         * Straight between the known sizes on log axes, and flat beyond them. What the model misses of one algorithm
         * says little of another, so only the sizes with this algorithm count, if there are any.
         */
        public double factorAt(double size, String algorithm) {
            int[] known = IntStream.range(0, sizes.size())
                    .filter(i ->
                            !algorithms.contains(algorithm) || algorithms.get(i).equals(algorithm))
                    .toArray();
            int above =
                    (int) Arrays.stream(known).filter(i -> sizes.get(i) < size).count();
            if (above == 0 || above == known.length) {
                return factors.get(known[Math.min(above, known.length - 1)]);
            }
            int from = known[above - 1];
            int to = known[above];
            double low = Math.log1p(sizes.get(from));
            double share = (Math.log1p(size) - low) / (Math.log1p(sizes.get(to)) - low);
            return factors.get(from) * Math.pow(factors.get(to) / factors.get(from), share);
        }

        /** Empty if the runs were of one scale. */
        public OptionalDouble driftAt(double size) {
            return drifts.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(drifts.get(indexOf(size)));
        }

        /** A further factor for a job with more ranks than were measured. A trend is trusted less with each doubling. */
        public double growthAt(double size, long jobsRanks) {
            if (trends.isEmpty() || ranks == null || jobsRanks <= ranks) {
                return 1;
            }
            return Math.exp(trends.get(indexOf(size)) * Math.sqrt(Math.log((double) jobsRanks / ranks) / Math.log(2)));
        }

        /** Of the first size that is not smaller, or of the last. */
        private int indexOf(double size) {
            return (int) Math.min(
                    sizes.size() - 1,
                    sizes.stream().filter(known -> known < size).count());
        }
    }

    /** Whether a resolved spec has all these values. */
    public static boolean matches(ObjectNode where, ObjectNode spec) {
        return where.propertyStream().allMatch(field -> field.getValue().equals(spec.get(field.getKey())));
    }
}
