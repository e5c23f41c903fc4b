package dev.dryrack.analysis.logs;

import static dev.dryrack.analysis.logs.Imports.points;
import static dev.dryrack.analysis.logs.Imports.read;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DeviceLogsTest {
    @Test
    void p2pIsPeerOnlyWhereThereIsAccess() {
        assertThat(points(read(Fixtures.P2P, Hints.NONE), "source", "destination", "path"))
                .hasSize(9)
                .contains(
                        "gpu0 gpu1 peer {bandwidth=25.0}",
                        "gpu1 gpu0 peer {bandwidth=24.0}",
                        "gpu2 gpu1 auto {bandwidth=14.0}");
    }

    @Test
    void nvbandwidthsWriteTestSendsFromItsRowsAndBothWaysAreSummed() {
        assertThat(points(read(Fixtures.NVBANDWIDTH, Hints.NONE), "source", "destination", "direction"))
                .containsExactly(
                        "gpu0 gpu1 one-way {bandwidth=270.0}",
                        "gpu1 gpu0 one-way {bandwidth=260.0}",
                        "host gpu0 both-ways {bandwidth=41.5}");
    }

    @Test
    void clpeakHasAJobForEachDevice() {
        LogImport text = read(Fixtures.CLPEAK, Hints.NONE);

        assertThat(text.jobs())
                .extracting(ImportedJob::title)
                .containsExactly("clpeak First Board", "clpeak Second Board");
        assertThat(points(text, "benchmark", "type", "vectorWidth"))
                .containsExactly(
                        "bandwidth float 1 {bandwidth=200.0}",
                        "bandwidth float 16 {bandwidth=150.0}",
                        "arithmetic int 2 {throughput=1000.0}",
                        "arithmetic double 4 {throughput=50.25}");
        assertThat(points(read(Fixtures.CLPEAK_XML, Hints.NONE), "type", "vectorWidth"))
                .containsExactly("float 2 {throughput=1234.5}");
    }
}
