package dev.skep.functions.string;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.row.Value;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PrintFormatTest {
    @Test
    void writesWhatTheJdkWrites() {
        Random random = new Random(1);
        DecimalFormat grouped = new DecimalFormat("#,##0.00", DecimalFormatSymbols.getInstance(Locale.US));
        int written = 0;
        for (int i = 0; i < 5000; i++) {
            long whole = random.nextLong() >> random.nextInt(20, 64);
            double real = whole / Math.pow(10, random.nextInt(9));
            String format = List.of("%s é %d %f", "%12s|%05d|%09.2f.", "%-9s%-4d%.0f", "%s%s%12.3f")
                    .get(i % 4);
            Value[] values = {
                value(PrimitiveType.STRING, "x" + i),
                value(PrimitiveType.BIGINT, whole),
                value(PrimitiveType.DOUBLE, real)
            };
            BytesBuilder out = new BytesBuilder();
            if (new PrintFormat(format).append(values, out) && FixedPoint.write(real, 2, true, out)) {
                out.endValue();
                written++;
                assertThat(Values.get(PrimitiveType.STRING, out.build(), 0))
                        .isEqualTo(String.format(Locale.US, format, "x" + i, whole, real));
                assertThat(Values.get(PrimitiveType.STRING, out.build(), 1)).isEqualTo(grouped.format(real));
            }
        }
        assertThat(written).isGreaterThan(4000);
    }

    private static Value value(Type type, Object content) {
        VectorBuilder builder = VectorBuilder.of(type);
        Values.append(type, builder, content);
        return new Value(type).point(builder.build(), 0);
    }
}
