package dev.skep.functions.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.value.Calendar;
import java.time.LocalDate;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CalendarTest {
    @Test
    void agreesWithJavaTime() {
        Random random = new Random(365);
        for (int i = 0; i < 50_000; i++) {
            long day = i % 2 == 0 ? random.nextInt() : random.nextInt(-800_000, 3_000_000);
            LocalDate date = LocalDate.ofEpochDay(day);
            int months = random.nextInt(-500, 500);
            assertThat(LocalDate.of(Calendar.year(day), Calendar.month(day), Calendar.dayOfMonth(day)))
                    .isEqualTo(date);
            assertThat(Calendar.plusMonths(day, months))
                    .isEqualTo(date.plusMonths(months).toEpochDay());
            assertThat(TimeFields.weekOfYear(day))
                    .isEqualTo(date.get(java.time.temporal.IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        }
    }
}
