package dev.dryrack.cli.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.dryrack.cli.TestService;
import dev.dryrack.schema.Json;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Tests that share one tab, open on the shared service. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Journeys {
    Tab tab;
    Page page;

    @BeforeAll
    void open() {
        tab = new Tab(TestService.shared().url());
        page = tab.page();
    }

    /** Runs a ping-pong on ideal-cluster, with more members for its request, and gives its id. */
    static String pingPong(String more) {
        return TestService.shared().run(Json.merge(Json.parse("""
        {"kind": "mpi-collective", "machine": "ideal-cluster", "spec": {"operation": "pingpong", "nodes": 2, "bytes": 8}}"""), Json.parse("{" + more + "}")));
    }

    /** Imports a log with this query, and gives its first job's id. */
    static String imported(String query, String log) {
        return TestService.shared()
                .post("imports?" + query, log, "Content-Type", "text/plain")
                .json()
                .at("/items/0/id")
                .asString();
    }

    /** A made-up table of OSU's, with a row for each power of two from 1 byte. */
    static String osu(String operation, double... microseconds) {
        return IntStream.range(0, microseconds.length)
                .mapToObj(i -> (1L << i) + " " + microseconds[i] + "\n")
                .collect(joining("", "# OSU MPI " + operation + " Latency Test v5.9\n# Size  Avg Latency(us)\n", ""));
    }

    static FilePayload file(String name, String text) {
        return new FilePayload(name, "text/plain", text.getBytes(UTF_8));
    }

    @AfterAll
    void close() {
        tab.close();
    }
}
