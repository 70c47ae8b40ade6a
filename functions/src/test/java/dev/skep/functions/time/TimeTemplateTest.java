package dev.skep.functions.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.value.Calendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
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

    @Test
    void readsNoDamagedTextOtherwiseThanTheFormatter() {
        Random random = new Random(2);
        String letters = "0123456789 -:/.TaeJMuy";
        int read = 0;
        for (String pattern : READABLE) {
            TimeTemplate template = Objects.requireNonNull(TimeTemplate.of(pattern));
            DateTimeFormatter strict = DateTimeFormatter.ofPattern(pattern.replace('y', 'u'), Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
            for (int i = 0; i < 5000; i++) {
                StringBuilder text = new StringBuilder(
                        strict.format(LocalDateTime.ofEpochSecond(random.nextLong(4_000_000_000L), 0, ZoneOffset.UTC)));
                int at = random.nextInt(text.length());
                String letter = String.valueOf(letters.charAt(random.nextInt(letters.length())));
                text.replace(at, at + random.nextInt(2), random.nextInt(4) == 0 ? "" : letter);
                byte[] bytes = text.toString().getBytes(StandardCharsets.US_ASCII);
                long seconds = template.read(new Bytes().point(bytes, 0, bytes.length));
                if (seconds != TimeTemplate.UNREAD) {
                    assertThat(seconds)
                            .isEqualTo(LocalDateTime.parse(text, strict).toEpochSecond(ZoneOffset.UTC));
                    read++;
                }
            }
        }
        assertThat(read).isPositive();
    }
}
