package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that the build makes, unpacked outside the checkout. Other tests run on Maven's class path. */
class ArchiveIT {
    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        run(folder, "tar", "xzf", System.getProperty("archive"));
        home = folder.resolve("dryrack");
    }

    @Test
    void theClassPathNamesExactlyTheJarsThatArePacked() throws IOException {
        try (JarFile main = new JarFile(home.resolve("lib/dryrack.jar").toFile());
                Stream<Path> files = Files.list(home.resolve("lib"))) {
            List<String> packed = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".jar") && !name.equals("dryrack.jar"))
                    .toList();
            String classPath = main.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            assertThat(classPath.split(" ")).containsExactlyInAnyOrderElementsOf(packed);
        }
    }

    @Test
    void runsAnExampleThatItCarries() throws Exception {
        String csv = run(home, "bin/dryrack", "run", "examples/ring-vs-rabenseifner.json", "--format", "csv");
        assertThat(csv).startsWith("index,").contains("rabenseifner", "simulated");
    }

    @Test
    void thePythonExamplePlotsASweep() throws Exception {
        Path python = Path.of("/usr/bin/python3");
        assumeTrue(new ProcessBuilder("sh", "-c", python + " -c 'import pandas, matplotlib'")
                        .start()
                        .waitFor()
                == 0);

        String table = run(
                home,
                "env",
                "DRYRACK_SERVER=" + TestService.shared().url(),
                python.toString(),
                "examples/python/sweep.py",
                "chart.png");

        assertThat(table.lines().filter(line -> line.matches("\\d+( +[\\d.]+){3}")))
                .hasSize(12);
        assertThat(ImageIO.read(home.resolve("chart.png").toFile()).getWidth()).isPositive();
    }

    @Test
    void theCiRecipeFailsASlowLogAndStillWritesItsReport() throws Exception {
        String exit = run(
                home,
                "sh",
                "-c",
                "DRYRACK=bin/dryrack sh examples/ci/check-cluster.sh examples/logs/allreduce-slow.txt report.xml --machine hgx-h100; echo $?");

        assertThat(exit).endsWith("1\n");
        assertThat(home.resolve("report.xml")).content().contains("<testcase", "<failure");
    }

    @Test
    void bashCompletesCommandsAndOptions() throws Exception {
        String completing = "source <(bin/dryrack completion); COMP_WORDS=(dryrack worker --idle); COMP_CWORD=2;"
                + " COMP_LINE='dryrack worker --idle'; _complete_dryrack; echo ${COMPREPLY[@]}";

        assertThat(run(home, "bash", "-c", completing)).endsWith("--idle-seconds\n");
    }

    private static String run(Path directory, String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
