package dev.skep.functions.cast;

import dev.skep.core.text.ValueParser;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.VectorBuilder;
import java.util.List;
import java.util.Locale;

/// Casts from text to the types of fixed width.
record FromText(Type to, ValueParser parser) implements Conversion {
    private static final List<String> FALSE_WORDS = List.of("", "false", "0", "no", "off");

    @Override
    public FlatVector apply(FlatVector values, Scratch scratch) {
        BytesVector texts = (BytesVector) values;
        VectorBuilder out = VectorBuilder.of(to);
        out.reserve(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            if (texts.isNull(i)) {
                out.appendNull();
            } else if (to == PrimitiveType.BOOLEAN) {
                ((LongBuilder) out).appendLong(isFalse(texts, i) ? 0 : 1);
            } else {
                parser.append(to, texts.data(), texts.starts()[i], texts.ends()[i], out);
            }
        }
        return out.build();
    }

    private static boolean isFalse(BytesVector texts, int row) {
        return texts.length(row) <= "false".length()
                && FALSE_WORDS.contains(texts.string(row).toLowerCase(Locale.ROOT));
    }
}
