package dev.dryrack.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LibraryExampleTest {
    /** Each of a ring's 2(n - 1) steps takes 1 us, and then 100,000 / n bytes at 12,500 a microsecond. */
    @Test
    void runsWithNothingButThisModule() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process example = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), "../examples/library/RingAllreduce.java")
                .redirectErrorStream(true)
                .start();

        assertThat(new String(example.getInputStream().readAllBytes(), UTF_8)).contains("2}: 10 us", "8}: 28 us");
        assertThat(example.waitFor()).isZero();
    }
}
