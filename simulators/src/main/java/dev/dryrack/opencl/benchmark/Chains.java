package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.run.Argument;
import java.util.List;

/** Sizes the independent chains of dependent multiply-adds in {@code chains.cl}. */
record Chains(OpenClSpec spec) {
    /** About how many scalar multiply-adds a loop's body is unrolled to. */
    private static final int UNROLLED = 256;

    static Chains of(OpenClSpec spec) {
        return new Chains(spec);
    }

    /** Powers of two, so that a device gives the same bits whether or not it fuses a multiply-add. */
    static List<Argument> factors(DataType type) {
        return type == DataType.INT
                ? List.of(Argument.number(3), Argument.number(6))
                : List.of(Argument.number(0.0625), Argument.number(-0.0625));
    }

    /** The steps of each chain in one trip of a loop, an even number. */
    int stepsPerTrip() {
        return 2 * Math.max(1, UNROLLED / (2 * spec.chains() * spec.vectorWidth()));
    }

    /** The trips of that many steps that come nearest to clpeak's work for one work-item. */
    int trips(int steps) {
        double multiplyAdds = spec.type() == DataType.INT ? 1024 : 2048;
        return (int) Math.max(1, Math.round(multiplyAdds / (steps * spec.chains() * spec.vectorWidth())));
    }

    double operations(long steps) {
        return 2.0 * steps * spec.chains() * spec.vectorWidth();
    }

    KernelRecipe recipe(String file, long workGroups) {
        return KernelRecipe.typed(spec, workGroups, "chains", file)
                .define("CHAINS", spec.chains())
                .define("INTEGER", spec.type() == DataType.INT)
                .define("STEPS", stepsPerTrip());
    }

    /** Nothing but the chains, which take turns in runs of that many steps. */
    KernelRecipe inRuns(int run, long workGroups) {
        int trips = trips(stepsPerTrip());
        return recipe("arithmetic", workGroups)
                .define("RUN", Math.min(run, stepsPerTrip()))
                .define("TRIPS", trips)
                .output(1)
                .pass(factors(spec.type()))
                .does(operations((long) trips * stepsPerTrip()), 0);
    }
}
