package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.MpiLibrary;
import dev.dryrack.cluster.hardware.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LibrariesTest {
    private static String choice(String overrides, String operation, int ranks, int bytes) {
        CollectiveSpec spec =
                Jobs.spec("'operation': '%s', 'nodes': %s, 'bytes': %s".formatted(operation, ranks, bytes));
        return AlgorithmChoice.of(Jobs.cluster(Jobs.GENERIC, overrides), spec.call(ranks), ranks)
                .algorithm();
    }

    /** Each pair lies on both sides of a threshold in the library's own source. */
    @ParameterizedTest
    @CsvSource({
        "open-mpi, allreduce, 64, 262143, recursive-doubling",
        "open-mpi, allreduce, 64, 262144, rabenseifner",
        "open-mpi, allreduce, 127, 8, recursive-doubling",
        "open-mpi, allreduce, 128, 8, binomial",
        "open-mpi, allgather, 16, 8, recursive-doubling",
        "open-mpi, allgather, 17, 8, bruck",
        "mpich, alltoall, 8, 256, bruck",
        "mpich, alltoall, 8, 257, linear",
        "mpich, alltoall, 8, 32769, pairwise",
        "cray-mpich, allreduce, 2048, 8188, recursive-doubling",
        "cray-mpich, allreduce, 2048, 8192, rabenseifner"
    })
    void aLibraryChoosesByItsOwnThresholds(String library, String operation, int ranks, int bytes, String algorithm) {
        assertThat(choice("'mpi': {'library': '" + library + "'}", operation, ranks, bytes))
                .isEqualTo(algorithm);
    }

    @Test
    void theMachinesOwnRulesComeFirstAndTheLibraryDecidesTheRest() {
        String rules = "'algorithms': {'alltoall': [{'algorithm': 'pairwise', 'minBytes': 100, 'maxBytes': 200}]}";

        assertThat(List.of(99, 100, 200, 201))
                .map(bytes -> choice(rules, "alltoall", 8, bytes))
                .containsExactly("bruck", "pairwise", "pairwise", "bruck");
    }

    @ParameterizedTest
    @EnumSource(MpiLibrary.class)
    void everyCallHasARule(MpiLibrary library) {
        for (Operation operation : Operation.values()) {
            List<Rule> rules = library.decision(operation).rules();
            if (Algorithms.names(operation).size() > 1) {
                for (int ranks : List.of(2, 3, 100, 1 << 20)) {
                    assertThat(List.of(0.0, 5000.0, 1e9))
                            .as("%s on %s", operation, ranks)
                            .allMatch(bytes -> rules.stream().anyMatch(rule -> rule.fits(operation, bytes, ranks)));
                }
            }
        }
    }

    @Test
    void aStreamsRateHasNoStepAtTheEagerLimit() {
        Cluster fast = Jobs.cluster(Jobs.GENERIC, "'network': {'link': {'bandwidth': '400 Gb/s'}}");
        String stream = "'operation': 'stream', 'nodes': 2, 'bytes': ";

        assertThat(Jobs.time(fast, stream + 16385) / Jobs.time(fast, stream + 16384))
                .isBetween(0.9, 1.1);
    }
}
