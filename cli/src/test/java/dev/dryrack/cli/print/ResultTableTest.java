package dev.dryrack.cli.print;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.schema.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ResultTableTest {
    @Test
    void alignsQuantitiesAndSaysEachWarningOnce() {
        var out = new StringWriter();

        new ResultTable(Json.parse("""
                {"source": "simulated", "metrics": {"time": {"unit": "us"}},
                 "points": [
                   {"index": 0, "params": {"spec.bytes": 1025}, "metrics": {"time": 2.0641},
                    "bottleneck": "latency", "warnings": ["assumed"]},
                   {"index": 1, "params": {"spec.bytes": 2097152}, "metrics": {"time": 1234.5},
                    "bottleneck": "link\\u001b0", "warnings": ["assumed"]},
                   {"index": 2, "params": {"spec.bytes": 0}, "metrics": {}, "error": "empty"}],
                 "provenance": {"version": "9", "modelVersion": "1", "machines": ["m@1"]}}
                """)).print(new PrintWriter(out, true));

        assertThat(out.toString()).isEqualToNormalizingNewlines("""
                #   bytes     time  bottleneck
                                us
                -  ------  -------  ------------
                0  1025 B     2.06  latency
                1   2 MiB  1234.50  link 0
                2     0 B           error: empty

                Warning (#0, #1): assumed
                These numbers are simulated, for m@1 (Dryrack 9, model version 1).
                """);
    }
}
