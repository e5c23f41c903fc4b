package dev.dryrack.cli.print;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private static String shown(boolean terminal) {
        var out = new StringWriter();
        try (var bar = new ProgressBar(new PrintWriter(out, true), terminal)) {
            for (int done = 0; done <= 1000; done++) {
                bar.show("running", done, 1000);
            }
        }
        return out.toString();
    }

    @Test
    void aLogGetsALineForEachTenth() {
        assertThat(shown(false))
                .hasLineCount(11)
                .contains("[###############...............] 500/1000 running")
                .doesNotContain("\r");
    }

    @Test
    void aTerminalGetsOneLineRedrawn() {
        assertThat(shown(true)).containsOnlyOnce("\n").contains("\r[###############...............] 501/1000");
    }
}
