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
 * The algorithm that a call comes to on a machine.
 *
 * @param chosenBy who chose it, in words
 */
record AlgorithmChoice(String algorithm, String chosenBy) {
    static AlgorithmChoice of(Cluster cluster, CollectiveCall call, int ranks) {
        Operation operation = call.operation();
        List<String> available = new ArrayList<>(Algorithms.names(operation));
        boolean offloadable = OffloadUnit.OPERATIONS.contains(operation);
        if (offloadable && cluster.offload() != null) {
            available.add(OffloadUnit.ALGORITHM);
        }
        if (call.algorithm().equals(CollectiveSpec.AUTO)) {
            return byRules(cluster.rules(operation), available, call, ranks);
        }
        if (available.contains(call.algorithm())) {
            return new AlgorithmChoice(call.algorithm(), "the spec");
        }
        String choices = "auto, " + String.join(", ", available);
        throw new InvalidInputException(
                "/spec/algorithm",
                offloadable && call.algorithm().equals(OffloadUnit.ALGORITHM)
                        ? "this machine has no offload unit. Use fpga-reduce-cluster, give it one in overrides.offload, "
                                + "or choose from: " + choices
                        : call.algorithm() + " is no algorithm for " + operation + ". Choose from: " + choices);
    }

    private static AlgorithmChoice byRules(List<Rule> rules, List<String> available, CollectiveCall call, int ranks) {
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            if (available.contains(rule.algorithm()) && rule.fits(call.operation(), call.bytes(), ranks)) {
                return new AlgorithmChoice(
                        rule.algorithm(), "the machine's rule /algorithms/" + call.operation() + "/" + i);
            }
        }
        return new AlgorithmChoice(available.get(0), "default, as no rule of the machine fits");
    }

    boolean isOffload() {
        return algorithm.equals(OffloadUnit.ALGORITHM);
    }
}
