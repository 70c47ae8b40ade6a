package dev.skep.functions.string;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LetterCaseTest {
    @Test
    void agreesWithString() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder letters = new StringBuilder();
            random.ints(random.nextInt(20), 0, 128)
                    .forEach(ascii -> letters.appendCodePoint(ascii % 7 == 0 ? random.nextInt(0x810) : ascii));
            String text = letters.toString();
            byte[] data = (text + "é".repeat(i % 6)).getBytes(StandardCharsets.UTF_8);
            Bytes bytes = new Bytes().point(data, 0, data.length - 2 * (i % 6));
            BytesBuilder out = new BytesBuilder();
            LetterCase.UPPER.append(bytes, out);
            LetterCase.LOWER.append(bytes, out);
            assertThat(out.build().string(0)).isEqualTo(text.toUpperCase(Locale.ROOT));
            assertThat(out.build().string(1)).isEqualTo(text.toLowerCase(Locale.ROOT));
        }
    }
}
