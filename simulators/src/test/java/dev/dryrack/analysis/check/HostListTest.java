package dev.dryrack.analysis.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gpu[008-010]|gpu008 gpu009 gpu010",
                "n[9-10,7],login|n9 n10 n7 login",
                "r[1-2]n[1,3]-ib|r1n1-ib r1n3-ib r2n1-ib r2n3-ib",
                "a, b,|a b"
            })
    void rangesKeepTheirWidthAndMultiply(String list, String hosts) {
        assertThat(HostList.expand(list)).containsExactly(hosts.split(" "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ",",
                "gpu[1-",
                "gpu]",
                "gpu[]",
                "gpu[3-1]",
                "gpu[a-b]",
                "gpu[[1]]",
                "n[0-999999999]",
                "a[1-999]b[1-999]"
            })
    void whatIsMalformedOrEndlessIsRefusedAtItsField(String list) {
        assertThatThrownBy(() -> new CheckSpec(List.of("job"), list, null)).hasMessageStartingWith("/hosts: expected");
    }
}
