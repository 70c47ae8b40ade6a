package dev.skep.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.vector.BytesBuilder;
import org.junit.jupiter.api.Test;

class JsonStringsTest {
    @Test
    void escapesAtAnyPlaceInAWordAndOnlyFromTheStart() {
        for (int place = 0; place < 20; place++) {
            String plain = "é" + "x".repeat(place);
            assertThat(escaped(plain)).isEqualTo("\"" + plain);
            assertThat(escaped(plain + "\\")).isEqualTo("\"" + plain + "\\\\");
            assertThat(escaped(plain + "\u001f\"😀\n")).isEqualTo("\"" + plain + "\\u001F\\\"😀\\n");
        }
    }

    private static String escaped(String text) {
        BytesBuilder out = new BytesBuilder();
        out.write("\"" + text);
        JsonStrings.escape(out, 1);
        out.endValue();
        return out.build().string(0);
    }
}
