package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.serde.Serde;
import java.util.List;
import java.util.Map;

/// Delimited text inside another format: LazySimpleSerDe for whole rows, and ColumnarSerDe for single fields.
public record DelimitedSerde(TextFormat format) implements Serde {
    public static DelimitedSerde of(Map<String, String> properties) {
        TextFormat format = TextFormat.of(properties);
        if (format.framing().headerLines() + format.framing().footerLines() != 0) {
            throw SkepException.notSupported(null, "Skipping a header or a footer in files that are not plain text");
        }
        if (!format.framing().isUtf8()) {
            throw SkepException.notSupported(null, "A serialization.encoding for files that are not plain text");
        }
        return new DelimitedSerde(format);
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public Decoder decoder(List<Field> columns, List<Integer> wanted, Environment environment) {
        return new DelimitedDecoder(format, columns, wanted, environment);
    }

    @Override
    public Encoder encoder(List<Field> columns, Environment environment, BytesBuilder out) {
        Delimiters delimiters = format.delimiters();
        columns.forEach(delimiters::checkDepth);
        FieldWriter fields = new FieldWriter(delimiters, false, environment, out);
        return new Encoder() {
            @Override
            public void writeRow(FlatVector[] vectors, int row) {
                int last = vectors.length - 1;
                for (int i = 0; i < last; i++) {
                    fields.write(columns.get(i), vectors[i], row, true);
                    out.write(delimiters.separator(0));
                }
                fields.write(columns.get(last), vectors[last], row, !delimiters.lastColumnTakesRest());
            }

            @Override
            public void writeField(int column, FlatVector vector, int row) {
                fields.write(columns.get(column), vector, row, false);
            }
        };
    }
}
