package dev.dryrack.worker.device.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PoCL's Clang and LLVM are an independent reading of the same source. */
class InterpreterAgainstPoclTest {
    private static final Path KERNELS = Path.of("src/test/resources/kernels");
    private static final int RANDOM_KERNELS = Integer.getInteger("randomKernels", 4);

    @Test
    void bothComputeTheSame(@TempDir Path folder) throws Exception {
        assumeTrue(Files.exists(Path.of("/etc/OpenCL/vendors/pocl.icd")), "PoCL is not installed");
        Map<String, String> sources = new TreeMap<>();
        for (String name : List.of("control", "functions", "memory", "numbers", "vectors")) {
            sources.put(name, Files.readString(KERNELS.resolve(name + ".cl")));
        }
        IntStream.range(0, RANDOM_KERNELS).forEach(seed -> sources.put("seed" + seed, new RandomKernel(seed).source()));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                PoclComparison.class.getName()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            command.add(Files.writeString(
                            folder.resolve(source.getKey()),
                            Files.readString(KERNELS.resolve("common.cl")) + source.getValue())
                    .toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("POCL_SIGFPE_HANDLER", "0");

        String output = new String(builder.start().getInputStream().readAllBytes(), UTF_8);

        assertThat(output.lines().filter(line -> line.startsWith("result ")))
                .as(output)
                .hasSameSizeAs(sources.keySet())
                .allMatch(line -> line.matches("result \\w+ same [1-9]\\d{2,}"));
    }
}
