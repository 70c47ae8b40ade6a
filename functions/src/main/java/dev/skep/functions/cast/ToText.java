package dev.skep.functions.cast;

import dev.skep.core.text.ColumnText;
import dev.skep.core.text.Texts;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.CharType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import java.time.ZoneId;

/// Casts to STRING, VARCHAR, CHAR and BINARY.
record ToText(Type from, Type to, ZoneId zone) implements Conversion {
    private static final int USUAL_BYTES = 24;

    @Override
    public FlatVector apply(FlatVector values, Scratch scratch) {
        boolean needsPadding = from instanceof CharType && to == PrimitiveType.BINARY;
        BytesVector texts = values instanceof BytesVector bytes && !needsPadding ? bytes : format(values, scratch);
        if (to instanceof PrimitiveType) {
            return texts;
        }
        int[] ends = scratch.ints(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            ends[i] = Texts.endAs(to, texts.data(), texts.starts()[i], texts.ends()[i]);
        }
        return new BytesVector(texts.size(), texts.data(), texts.starts(), ends, texts.nulls());
    }

    private BytesVector format(FlatVector values, Scratch scratch) {
        ColumnText texts = new ColumnText(new ValueFormatter(zone), from, values);
        BytesBuilder out = BytesBuilder.inScratch(values.size(), USUAL_BYTES * values.size(), scratch);
        for (int i = 0; i < values.size(); i++) {
            if (values.isNull(i)) {
                out.appendNull();
            } else if (from == PrimitiveType.BOOLEAN) {
                out.appendString(Ordering.low(values, i) != 0 ? "TRUE" : "FALSE");
            } else {
                texts.write(i, out);
                out.endValue();
            }
        }
        return out.build();
    }
}
