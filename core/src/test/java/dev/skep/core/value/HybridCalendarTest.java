package dev.skep.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class HybridCalendarTest {
    @Test
    void agreesWithGregorianCalendarOnEveryDay() {
        GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
        for (LocalDate date = LocalDate.of(1, 1, 1); date.getYear() < 1584; date = date.plusDays(1)) {
            hybrid.clear();
            hybrid.set(date.getYear(), date.getMonthValue() - 1, date.getDayOfMonth());
            long days = hybrid.getTimeInMillis() / 86_400_000;
            assertThat(HybridCalendar.toHybridDays(date.toEpochDay())).isEqualTo(days);
            if (hybrid.get(GregorianCalendar.DAY_OF_MONTH) == date.getDayOfMonth()) {
                assertThat(HybridCalendar.toProlepticDays(days)).isEqualTo(date.toEpochDay());
            }
        }
    }
}
