package dev.dryrack.worker.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LauncherTest {
    @Test
    void quotesKeepWordsTogetherAndNothingIsExpanded() {
        assertThat(Launcher.split(" a  --b='c d' \"e 'f'\" $HOME;g "))
                .containsExactly("a", "--b=c d", "e 'f'", "$HOME;g");
    }

    @Test
    void srunIsToldTheNodesAndTheirRanksEvenBehindAWrapper() {
        assertThat(Launcher.of("env A=1 /opt/bin/srun -p test").on(4, 8))
                .startsWith(
                        "env", "A=1", "/opt/bin/srun", "-p", "test", "--nodes=4", "--ntasks=32", "--ntasks-per-node=8");
    }

    @Test
    void aCommandWithPlacesForTheNumbersGetsNothingMore() {
        assertThat(Launcher.of("aprun -n {ranks} -N {ranksPerNode}").on(4, 8))
                .containsExactly("aprun", "-n", "32", "-N", "8");
    }
}
