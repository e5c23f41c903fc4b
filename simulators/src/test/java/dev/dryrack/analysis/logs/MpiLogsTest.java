package dev.dryrack.analysis.logs;

import static dev.dryrack.analysis.logs.Imports.TWO_BY_FOUR;
import static dev.dryrack.analysis.logs.Imports.collectives;
import static dev.dryrack.analysis.logs.Imports.points;
import static dev.dryrack.analysis.logs.Imports.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.kind.Measurements;
import org.junit.jupiter.api.Test;

class MpiLogsTest {
    @Test
    void osu() {
        LogImport found = read(Fixtures.OSU, TWO_BY_FOUR);

        assertThat(collectives(found))
                .containsExactly(
                        "allreduce 2 4 4 {meanTime=2.5, time=3.0}",
                        "allreduce 2 4 1024 {meanTime=11.25, time=12.5}",
                        "stream 2 1 1 {bandwidth=0.0035}",
                        "stream 2 1 65536 {bandwidth=11.50025}",
                        "bistream 2 1 1 {bandwidth=0.007}",
                        "barrier 2 4 {meanTime=4.75}");
        assertThat(found.warnings()).isEmpty();
    }

    @Test
    void osuUnderAGpuTitleIsInDeviceMemoryUnlessItSaysHost() {
        String log = "# OSU MPI-CUDA Bandwidth Test v7.5\n%s# Size Bandwidth (MB/s) Validation\n1 1000.00 Fail\n";

        assertThat(points(read(log.formatted(""), Hints.NONE), "memory")).containsExactly("device {bandwidth=1.0}");
        assertThat(points(
                        read(log.formatted("# Send Buffer on HOST (H) and Receive Buffer on HOST (H)\n"), Hints.NONE),
                        "memory"))
                .containsExactly("host {bandwidth=1.0}");
        assertThat(read(log.formatted(""), Hints.NONE)
                        .jobs()
                        .get(0)
                        .points()
                        .get(0)
                        .point()
                        .warnings())
                .containsExactly(Measurements.MARKED_WRONG);
    }

    @Test
    void osusOtherTestsAreReadAsThemselvesOrNotAtAll() {
        String pairs =
                "# OSU MPI Multiple Bandwidth / Message Rate Test v7.4\n# [ pairs: 4 ] [ window size: 64 ]\n# Size MB/s Messages/s\n1024 2000.00 1953125.00\n";

        assertThat(collectives(read(pairs, Hints.NONE))).containsExactly("multistream 2 4 1024 {bandwidth=2.0}");
        assertThat(points(
                        read("# OSU NCCL-CUDA Allreduce Latency Test\n# Size Avg Latency(us)\n4 9.00\n", TWO_BY_FOUR),
                        "library"))
                .containsExactly("nccl {meanTime=9.0}");
        assertThatThrownBy(() -> read("# OSU MPI_Put Latency Test v7.4\n# Size Latency (us)\n8 1.20\n", Hints.NONE))
                .hasMessageContaining("MPI_Put");
    }

    @Test
    void aPairIsInOneNodeIfItsCommandOrItsSpeedSaysSo() {
        String table = "# Size Latency (us)\n1 %s\n";

        assertThat(collectives(read(table.formatted("0.21"), Hints.NONE)))
                .containsExactly("pingpong 1 2 1 {time=0.21}");
        assertThat(collectives(read("mpirun -np 2 -H a:2 osu_latency\n" + table.formatted("1.20"), Hints.NONE)))
                .containsExactly("pingpong 1 2 1 {time=1.2}");
    }

    @Test
    void imbRunsOnItsFirstRanksWhichFillOneNodeFirst() {
        LogImport found = read(Fixtures.IMB, TWO_BY_FOUR);

        assertThat(collectives(found))
                .containsExactly(
                        "pingpong 1 2 0 {time=0.3}",
                        "pingpong 1 2 1024 {time=0.8}",
                        "alltoall 1 4 64 {meanTime=6.0, time=7.0}");
        assertThat(found.warnings())
                .singleElement()
                .asString()
                .startsWith("line 16:")
                .contains("out-of-mem");
        assertThat(collectives(read(Fixtures.IMB, new Hints(8, null, null, null))))
                .contains("pingpong 2 1 0 {time=0.3}", "alltoall 4 1 64 {meanTime=6.0, time=7.0}");
        assertThatThrownBy(() -> read(Fixtures.IMB, new Hints(1, 2, null, null)))
                .hasMessageContaining("at least 4 ranks");
    }

    @Test
    void perftestHasItsOwnUnitsAndDirections() {
        // 10,000 MiB/s is 10.48576 GB/s, and 760 Gb/s is 95 GB/s.
        assertThat(points(read(Fixtures.PERFTEST, Hints.NONE), "library", "operation", "memory", "bytes"))
                .containsExactly(
                        "verbs stream host 65536 {bandwidth=10.48576}",
                        "verbs bistream device 65536 {bandwidth=95.0}",
                        "verbs fetch host 2 {time=1.9}");
    }

    @Test
    void aHintsOperationMayBeSpeltInAnyCase() {
        String log = "# Size Bandwidth (MB/s)\n8 1000.00\n";

        assertThat(points(read(log, new Hints(2, 1, "BiStream", null)), "operation"))
                .containsExactly("bistream {bandwidth=1.0}");
    }
}
