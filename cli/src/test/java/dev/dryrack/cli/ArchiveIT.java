package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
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
