package dev.skep.functions.string;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.Kernel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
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
                    .isEqualTo(fits(text, pattern));
        }
    }

    @Test
    void searchingAWholeBatchFindsTheSameRows() {
        Kernel kernel = new Like().kernel(null, null);
        for (int i = 0; i < 3_000; i++) {
            String pattern = "%" + text(5, "a", "b", "c", "%", "_") + "%";
            List<String> texts = Stream.generate(() -> text(12, "a", "b", "c"))
                    .limit(random.nextInt(1, 20))
                    .toList();
            BytesBuilder column = new BytesBuilder();
            texts.forEach(column::appendString);
            Vector[] arguments = {
                column.build(), new ConstantVector(texts.size(), Values.vectorOf(PrimitiveType.STRING, pattern))
            };
            LongVector answers = (LongVector) kernel.apply(arguments, texts.size(), Scratch.HEAP);
            assertThat(answers.values())
                    .as("%s LIKE '%s'", texts, pattern)
                    .isEqualTo(texts.stream()
                            .mapToLong(text -> fits(text, pattern) ? 1 : 0)
                            .toArray());
        }
    }

    private static boolean fits(String text, String pattern) {
        return text.matches("(?s)" + pattern.replace("%", ".*").replace('_', '.'));
    }

    private String text(int longest, String... alphabet) {
        StringBuilder text = new StringBuilder();
        for (int length = random.nextInt(longest + 1); length > 0; length--) {
            text.append(alphabet[random.nextInt(alphabet.length)]);
        }
        return text.toString();
    }
}
