package dev.dryrack.api.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.schema.InvalidInputException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationBudgetTest {
    private long nanos;

    /** How many points are checked, at 1 ms each, within a budget of 10 s. */
    private int checkedOf(int points) {
        var budget = new ValidationBudget(Duration.ofSeconds(10), points, () -> nanos);
        int checked = 0;
        try {
            for (; checked < points; checked++) {
                budget.accept(checked);
                nanos += 1_000_000;
            }
        } catch (InvalidInputException refused) {
            assertThat(refused).hasMessageContainingAll("/sweep", "jobs of about");
        }
        return checked;
    }

    @ParameterizedTest
    @CsvSource({"10000, 10000", "20000, 10001", "250000, 1001"})
    void aRequestIsRefusedAtItsBudgetOrAsSoonAsItIsHopeless(int points, int checked) {
        assertThat(checkedOf(points)).isEqualTo(checked);
    }
}
