package dev.dryrack.cluster.training;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.cluster.hardware.TensorCores;
import dev.dryrack.units.Time;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Repeats the fit of the catalogue's {@code tensorCores} to measured kernels, and prints it. */
class KernelFitTest {
    private record Measured(String kernel, double a, double b, double c, double microseconds) {
        double error(KernelModel model) {
            double simulated = switch (kernel) {
                case "attention" -> model.attention(a, b, b, (int) c);
                case "fp8" -> model.quantise(a * c) + model.product(1, a, b, c, true, 2);
                default -> model.product(1, a, b, c, false, 2);
            };
            return Math.log(simulated / microseconds);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hgx-a100", "hgx-h100", "hgx-b200"})
    void theCatalogueHasTheFittedValues(String machine) throws IOException {
        Gpu gpu = Steps.cluster(machine, "{}").requireServer().gpu();
        TensorCores shipped = gpu.tensorCores();
        List<Measured> kernels = measured(machine);
        double[] start = {0.9, 2, 0.75, 0.6, 0.6, 14};
        double[] weights = kernels.stream().mapToDouble(kernel -> 1).toArray();

        TensorCores fitted =
                with(shipped, RobustFit.of(start, values -> errors(gpu, with(shipped, values), kernels), weights));

        System.out.println(machine + ": " + fitted);
        for (String kind : kernels.stream().map(Measured::kernel).distinct().toList()) {
            double[] errors = errors(
                    gpu,
                    shipped,
                    kernels.stream().filter(each -> each.kernel.equals(kind)).toList());
            System.out.printf(
                    Locale.ROOT,
                    "  %s: median %.1f%%, 90th percentile %.1f%%%n",
                    kind,
                    100 * RobustFit.percentile(errors, 50),
                    100 * RobustFit.percentile(errors, 90));
            assertThat(RobustFit.percentile(errors, 50)).isLessThan(0.13);
            assertThat(RobustFit.percentile(errors, 90)).isLessThan(0.55);
        }
        assertThat(shipped)
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a / b - 1) < 0.02, Double.class)
                .isEqualTo(fitted);
    }

    private static TensorCores with(TensorCores cores, double[] values) {
        return new TensorCores(
                cores.throughput(),
                cores.fp8Throughput(),
                cores.multiprocessors(),
                Math.min(1, values[0]),
                new Time(values[1]),
                values[2],
                cores.fp8Throughput() == null ? null : values[3],
                values[4],
                new Time(values[5]));
    }

    private static double[] errors(Gpu gpu, TensorCores cores, List<Measured> kernels) {
        KernelModel model = new KernelModel(gpu, cores);
        return kernels.stream().mapToDouble(kernel -> kernel.error(model)).toArray();
    }

    private static List<Measured> measured(String machine) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/training/kernel-times.csv")).stream()
                .map(line -> line.split(",", -1))
                .filter(cells -> cells[0].equals(machine))
                .map(cells -> new Measured(
                        cells[1],
                        Double.parseDouble(cells[2]),
                        Double.parseDouble(cells[3]),
                        Double.parseDouble(cells[4]),
                        Double.parseDouble(cells[5])))
                .toList();
    }
}
