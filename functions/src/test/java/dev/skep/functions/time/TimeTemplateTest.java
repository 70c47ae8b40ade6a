package dev.skep.functions.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.value.Calendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.row.Bytes;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimeTemplateTest {
    private static final List<String> READABLE =
            List.of("yyyy-MM-dd HH:mm:ss", "dd/MMM/yyyy:HH:mm:ss", "uuuuMMdd'T'HHmmss.SSS", "ss mm HH MMMM dd, yyyy");
    private static final List<String> OTHERS = List.of("EEE, d MMM yy hh:mm a", "EEEE M/d h:m:s H", "MM-dd");

    @Test
    void agreesWithTheFormatter() {
        Random random = new Random(1);
        for (String pattern : Stream.concat(READABLE.stream(), OTHERS.stream()).toList()) {
            TimeTemplate template = Objects.requireNonNull(TimeTemplate.of(pattern));
            DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
            for (int i = 0; i < 1000; i++) {
                long seconds = random.nextLong(-62_135_596_800L, 253_402_300_800L);
                int nanos = random.nextInt(Calendar.NANOS_PER_SECOND);
                BytesBuilder out = new BytesBuilder();
                assertThat(template.append(seconds, nanos, out)).isTrue();
                Bytes text = new Bytes().point(out.build().data(), 0, out.position());
                assertThat(text)
                        .hasToString(formatter.format(LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC)));
                assertThat(template.read(text)).isEqualTo(READABLE.contains(pattern) ? seconds : TimeTemplate.UNREAD);
            }
        }
    }
}
