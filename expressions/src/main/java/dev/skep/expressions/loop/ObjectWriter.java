package dev.skep.expressions.loop;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// Collects the objects that a method returns.
final class ObjectWriter {
    private final Type type;
    private final VectorBuilder out;

    ObjectWriter(Type type, int capacity) {
        this.type = type;
        this.out = VectorBuilder.of(type);
        out.reserve(capacity);
    }

    void write(@Nullable Object result) {
        switch (result) {
            case null -> out.appendNull();
            case String text -> ((BytesBuilder) out).appendString(text);

            case byte[] bytes -> ((BytesBuilder) out).appendBytes(bytes, 0, bytes.length);
            case BigDecimal number -> {
                DecimalType decimal = (DecimalType) type;
                BigDecimal rounded = number.setScale(decimal.scale(), RoundingMode.HALF_UP);
                Values.append(type, out, rounded.precision() <= decimal.precision() ? rounded : null);
            }
            case Number number when out instanceof DoubleBuilder doubles -> doubles.appendDouble(number.doubleValue());
            case Number number -> ((LongBuilder) out).appendLong(number.longValue());
            default -> Values.append(type, out, result);
        }
    }

    FlatVector build() {
        return out.build();
    }
}
