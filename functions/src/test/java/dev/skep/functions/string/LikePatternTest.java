package dev.skep.functions.string;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LikePatternTest {
    private final Random random = new Random(37);

    @Test
    void agreesWithRegularExpressions() {
        for (int i = 0; i < 50_000; i++) {
            String pattern = text(6, "a", "b", "é", "😀", "%", "%", "_");
            String text = text(i % 2 == 0 ? 5 : 30, "a", "a", "b", "é", "😀", "\n");
            // Neighbours in the same array must not be taken for part of the text.
            int before = random.nextInt(3);
            int after = random.nextInt(12);
            byte[] data = ("a".repeat(before) + text + "b".repeat(after)).getBytes(StandardCharsets.UTF_8);
            assertThat(new LikePattern(pattern).matches(data, before, data.length - after))
                    .as("'%s' LIKE '%s'", text, pattern)
                    .isEqualTo(text.matches("(?s)" + pattern.replace("%", ".*").replace('_', '.')));
        }
    }

    private String text(int longest, String... alphabet) {
        StringBuilder text = new StringBuilder();
        for (int length = random.nextInt(longest + 1); length > 0; length--) {
            text.append(alphabet[random.nextInt(alphabet.length)]);
        }
        return text.toString();
    }
}
