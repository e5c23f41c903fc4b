package dev.dryrack.analysis.logs;

import static dev.dryrack.analysis.logs.Imports.TWO_BY_FOUR;
import static dev.dryrack.analysis.logs.Imports.collectives;
import static dev.dryrack.analysis.logs.Imports.points;
import static dev.dryrack.analysis.logs.Imports.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.kind.Measurements;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NcclLogsTest {
    @Test
    void ncclHasTheRatesThatPeopleQuote() {
        // 8 MB in 200 us, and among four ranks each link carries 2 x 3/4 of that.
        assertThat(read(Fixtures.NCCL, Hints.NONE)
                        .jobs()
                        .get(0)
                        .measurements("id")
                        .samples()
                        .get(1)
                        .metrics())
                .containsEntry("algorithmBandwidth", 40.0)
                .containsEntry("busBandwidth", 60.0);
    }

    @Test
    void ncclTakesItsLayoutFromAWholeRankListAndFlagsWrongRows() {
        LogImport found = read(Fixtures.NCCL, Hints.NONE);

        assertThat(collectives(found))
                .containsExactly("allreduce 2 2 1000 {time=20.0}", "allreduce 2 2 8000000 {time=200.0}");
        assertThat(found.warnings()).first().isEqualTo("line 11: " + Measurements.MARKED_WRONG);
        String abridged = Fixtures.NCCL.replaceAll(".*( on b |Out of bounds).*\n", "");
        assertThatThrownBy(() -> read(abridged, Hints.NONE)).hasMessageStartingWith("/nodes");
        assertThat(read(abridged, TWO_BY_FOUR).warnings()).anyMatch(warning -> warning.contains("busbw over algbw"));
        assertThat(collectives(read(Fixtures.NCCL, TWO_BY_FOUR))).isEqualTo(collectives(found));
    }

    @Test
    void ncclRowsSurviveDebugLinesNewColumnsAndABlankRedop() {
        List<String> clean = collectives(read(Fixtures.NCCL, Hints.NONE));
        String broken =
                Fixtures.NCCL.replace("-1    200.0", "-1node-7:11:11 [0] NCCL INFO Launch mode Parallel\n    200.0");
        String wider = Fixtures.NCCL
                .replace("#wrong\n", "#wrong  timestamp\n")
                .replaceAll("(?m)(  [03])$", "$1  2026-01-02 03:04:05");

        assertThat(collectives(read(broken, Hints.NONE))).isEqualTo(clean);
        assertThat(collectives(read(wider, Hints.NONE))).isEqualTo(clean);
        assertThat(collectives(read(Fixtures.NCCL.replace("sum", ""), Hints.NONE)))
                .isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # count, redop, root | busbw | in place | collective and layout
            250000000 float sum -1  | 187.50 | 0   | allreduce 2 8
            15625000 float sum -1   | 93.75  | 0   | reduce-scatter 2 8
            15625000 float none -1  | 93.75  | 0   | allgather 2 8
            15625000 float none -1  | 93.75  | N/A | alltoall 2 8
            31250000 half none -1   | 93.75  | N/A | alltoall 2 8
            250000000 float sum -1  | 100.00 | N/A | sendrecv 2 8
            250000000 float sum 0   | 100.00 | 0   | reduce 2 8
            250000000 float none 0  | 100.00 | 0   | bcast 2 8
            """)
    void ncclsColumnsNameTheCollective(String cells, String busbw, String inPlace, String expected) {
        String log = Fixtures.NCCL_HEADING
                + "1000000000 %s 10000 100.00 %s 0 10000 100.00 %s %s\n".formatted(cells, busbw, busbw, inPlace);

        assertThat(points(read(log, new Hints(2, 8, null, null)), "operation", "nodes", "ranksPerNode"))
                .containsExactly(expected + " {time=10000.0}");
    }

    @Test
    void whatTheColumnsLeaveOpenIsAskedForAndWhatTheySettleStands() {
        String unchecked = Fixtures.NCCL_HEADING
                + "1000000000 15625000 float none -1 10000 100.00 93.75 N/A 10000 100.00 93.75 N/A\n";
        LogImport overruled =
                read(Fixtures.NCCL_HEADING + Fixtures.ALLREDUCE_OF_16, new Hints(2, null, "alltoall", null));

        assertThatThrownBy(() -> read(unchecked, new Hints(2, 8, null, null)))
                .hasMessageEndingWith("one of allgather, alltoall");
        assertThatThrownBy(() -> read(Fixtures.NCCL_HEADING + Fixtures.ALLREDUCE_OF_16, Hints.NONE))
                .hasMessageContaining("has 16 ranks");
        assertThat(collectives(overruled)).containsExactly("allreduce 2 8 1000000000 {time=10000.0}");
        assertThat(overruled.warnings()).singleElement().asString().contains("stands over operation alltoall");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$ mpirun -np 16 -H a:8,b:8 ./all_reduce_perf -n 20 -N 3",
                "+ srun -N2 --ntasks-per-node=8 all_reduce_perf",
                "mpirun -np 2 -N 1 all_reduce_perf -g 8\n# nThread 1 nGpus 8",
                "a:1:1 [0] NCCL INFO comm 0x1 rank 0 nRanks 16 nNodes 2 localRanks 8 localRank 0 MNNVL 0",
                "# Rank 0 Pid 1 on a device 0 [0x1] G\n...\n# Rank 15 Pid 9 on b device 7 [0x8] G"
            })
    void otherLinesSettleTheLayout(String preamble) {
        assertThat(collectives(read(preamble + "\n" + Fixtures.NCCL_HEADING + Fixtures.ALLREDUCE_OF_16, Hints.NONE)))
                .containsExactly("allreduce 2 8 1000000000 {time=10000.0}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mpirun -x NCCL_ALGO=RING -x NCCL_PROTO=Simple all_reduce_perf | ring simple
            a:1:1 [0] NCCL INFO NCCL_ALGO set by environment to NVLSTree  | nvls auto
            export NCCL_ALGO="ring;allreduce:tree"                        | tree auto
            export NCCL_ALGO=Ring,Tree                                    | auto auto
            export NCCL_ALGO=^NVLS                                        | auto auto
            '# export NCCL_ALGO=Ring'                                     | auto auto
            """)
    void aForcedAlgorithmIsRead(String line, String expected) {
        assertThat(points(read(line + "\n" + Fixtures.NCCL, Hints.NONE), "algorithm", "protocol"))
                .first()
                .asString()
                .startsWith(expected);
    }

    @Test
    void ncclsJsonIsReadAndItsEnvironmentIsNotKept() {
        LogImport found = read(Fixtures.NCCL_JSON, Hints.NONE);
        String cut = Fixtures.NCCL + Fixtures.NCCL_JSON.substring(0, Fixtures.NCCL_JSON.indexOf("NCCL_ALGO"));

        assertThat(points(found, "operation", "nodes", "ranksPerNode", "algorithm"))
                .containsExactly("allreduce 2 1 tree {time=200.0}");
        assertThat(found.text()
                        + found.jobs().get(0).provenance()
                        + read(cut, Hints.NONE).text())
                .doesNotContain("hunter2");
        assertThat(collectives(read(found.text(), Hints.NONE))).isEqualTo(collectives(found));
    }

    @Test
    void theReleaseIsReadFromTheToolsOwnHeading() {
        String log = "# nccl-tests version 2.19.6 nccl-headers=22803 nccl-library=23007\n" + Fixtures.NCCL;

        assertThat(read(log, Hints.NONE).jobs().get(0).provenance()).containsEntry("nccl", "2.30.7");
    }
}
