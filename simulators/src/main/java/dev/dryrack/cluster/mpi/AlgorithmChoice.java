package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.MpiLibrary;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.hardware.Rule;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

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
            return byRules(cluster, available, call, ranks);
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

    private static AlgorithmChoice byRules(Cluster cluster, List<String> available, CollectiveCall call, int ranks) {
        Operation operation = call.operation();
        Predicate<Rule> fits =
                rule -> available.contains(rule.algorithm()) && rule.fits(operation, call.bytes(), ranks);
        List<Rule> rules = cluster.rules(operation);
        for (int i = 0; i < rules.size(); i++) {
            if (fits.test(rules.get(i))) {
                return new AlgorithmChoice(
                        rules.get(i).algorithm(), "the machine's rule /algorithms/" + operation + "/" + i);
            }
        }
        MpiLibrary library = cluster.mpi() == null ? null : cluster.mpi().library();
        if (library != null) {
            MpiLibrary.Decision decision = library.decision(operation);
            for (Rule rule : decision.rules()) {
                if (fits.test(rule)) {
                    return new AlgorithmChoice(
                            rule.algorithm(),
                            "the " + Names.of(library) + " rules (" + Names.of(decision.known()) + ")");
                }
            }
        }
        return new AlgorithmChoice(available.get(0), "default, as no rule of the machine fits");
    }

    boolean isOffload() {
        return algorithm.equals(OffloadUnit.ALGORITHM);
    }
}
