package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.hardware.Rule;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.List;

/**
 * The algorithm that a spec comes to on a machine.
 *
 * @param chosenBy who chose it, in words
 */
record Choice(String algorithm, String chosenBy) {
    static Choice of(Cluster cluster, CollectiveSpec spec) {
        Operation operation = spec.operation();
        List<String> available = new ArrayList<>(Algorithms.names(operation));
        boolean offloadable = OffloadUnit.OPERATIONS.contains(operation);
        if (offloadable && cluster.offload() != null) {
            available.add(OffloadUnit.ALGORITHM);
        }
        if (spec.algorithm().equals(CollectiveSpec.AUTO)) {
            return byRules(cluster.rules(operation), available, spec);
        }
        if (available.contains(spec.algorithm())) {
            return new Choice(spec.algorithm(), "the spec");
        }
        String choices = "auto, " + String.join(", ", available);
        throw new InvalidInputException(
                "/spec/algorithm",
                offloadable && spec.algorithm().equals(OffloadUnit.ALGORITHM)
                        ? "this machine has no offload unit. Use fpga-reduce-cluster, give it one in overrides.offload, "
                                + "or choose from: " + choices
                        : spec.algorithm() + " is no algorithm for " + operation + ". Choose from: " + choices);
    }

    private static Choice byRules(List<Rule> rules, List<String> available, CollectiveSpec spec) {
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            if (available.contains(rule.algorithm()) && rule.fits(spec.operation(), spec.size(), spec.ranks())) {
                return new Choice(rule.algorithm(), "the machine's rule /algorithms/" + spec.operation() + "/" + i);
            }
        }
        return new Choice(available.get(0), "default, as no rule of the machine fits");
    }

    boolean isOffload() {
        return algorithm.equals(OffloadUnit.ALGORITHM);
    }
}
