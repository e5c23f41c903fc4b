package dev.dryrack.api.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SocketTableTest {
    private static final String ENDS = ": 0100007F:C350 0100007F:1F90 ";
    private static final String ROW =
            "   1%s%s 00000000:00000000 00:00000000 00000000  %4d        0 %d 1 0000000000000000 20 4 30 10 -1";

    @Test
    void theClientsEndIsReadAndNotTheServers() {
        Stream<String> rows = Stream.of(
                ROW.formatted(": 0100007F:1F90 0100007F:C350 ", "01", 1000, 71), ROW.formatted(ENDS, "01", 1001, 72));

        assertThat(SocketTable.accountIn(rows, ENDS)).contains("1001");
    }

    @Test
    void aSocketThatWasClosedIsNobodys() {
        assertThat(SocketTable.accountIn(Stream.of(ROW.formatted(ENDS, "05", 0, 0)), ENDS))
                .isEmpty();
    }
}
