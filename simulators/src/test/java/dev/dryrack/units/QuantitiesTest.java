package dev.dryrack.units;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "1024,1024",
        "1 KiB,1024",
        "1KB,1000",
        "1.5 MiB,1572864",
        "2 GB,2000000000",
        "' 8 B ',8",
        "1e3,1000",
        "0,0"
    })
    void sizes(String text, long bytes) {
        assertThat(ByteSize.parse(text).bytes()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "1.5", "3 furlongs", "1 Gb", "1,5 MiB", "1 mib", "1e99 PiB", "NaN"})
    void notSizes(String text) {
        assertThatThrownBy(() -> ByteSize.parse(text)).hasMessageStartingWith("expected");
    }

    @ParameterizedTest
    @CsvSource({"100 Gb/s,12.5", "12.5 GB/s,12.5", "400Gbps,50", "8 Gbit/s,1", "1 GiB/s,1.073741824", "500 MB/s,0.5"})
    void bitsAreNotBytes(String text, double gigabytesPerSecond) {
        assertThat(Bandwidth.parse(text).gigabytesPerSecond()).isEqualTo(gigabytesPerSecond);
    }

    @ParameterizedTest
    @ValueSource(strings = {"100", "100 GB", "100 gb/s", "0 GB/s", "-1 GB/s"})
    void notRates(String text) {
        assertThatThrownBy(() -> Bandwidth.parse(text)).hasMessageStartingWith("expected");
    }

    @Test
    void timesAndClocks() {
        assertThat(Time.parse("16.6 ms").microseconds()).isEqualTo(16_600);
        assertThat(Time.parse("60 ns").microseconds()).isEqualTo(0.06);
        assertThat(Time.parse("2 \u00b5s")).isEqualTo(Time.parse("2us"));
        assertThat(Frequency.parse("1.41 GHz").megahertz()).isEqualTo(1410);
        assertThatThrownBy(() -> Time.parse("5")).hasMessageContaining("unit");
    }

    @Property(seed = "1", tries = 200)
    void whatIsWrittenReadsBack(@ForAll @LongRange(min = 1, max = 999_999_999_999L) long amount) {
        assertThat(Bandwidth.parse(new Bandwidth((double) amount).toString()).bytesPerSecond())
                .isEqualTo((double) amount);
        assertThat(Time.parse(new Time(amount / 1000.0).toString()).microseconds())
                .isEqualTo(amount / 1000.0);
    }
}
