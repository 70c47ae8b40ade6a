package dev.skep.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8Test {
    private static final byte[] EDGES = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1edeeeff0f1f4f5ff");

    @Test
    void agreesWithTheJdk() {
        Random random = new Random(8);
        for (int round = 0; round < 200_000; round++) {
            int plain = random.nextInt(12);
            int odd = random.nextInt(6);
            byte[] bytes = new byte[plain + odd + random.nextInt(2) * random.nextInt(12)];
            for (int i = plain; i < plain + odd; i++) {
                bytes[i] = EDGES[random.nextInt(EDGES.length)];
            }
            boolean survives =
                    Arrays.equals(new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8), bytes);
            assertThat(Utf8.isWellFormed(bytes, 0, bytes.length))
                    .as(() -> HexFormat.of().formatHex(bytes))
                    .isEqualTo(survives);
        }
    }
}
