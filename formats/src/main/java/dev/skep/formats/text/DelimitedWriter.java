package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.text.Words;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.compression.StreamCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Writes rows as lines, between a header and a footer for the table to skip.
final class DelimitedWriter implements BatchWriter {
    private static final int FLUSH_BYTES = 64 * 1024;

    private final TextFormat format;
    private final List<Field> columns;
    private final OutputStream file;
    private final @Nullable Writer recoded;
    private final @Nullable CharsetEncoder encodable;
    private final BytesBuilder text = new BytesBuilder();
    private final FieldWriter fields;
    private boolean started;

    DelimitedWriter(
            TextFormat format,
            OutputStream out,
            @Nullable StreamCodec codec,
            List<Field> columns,
            Environment environment) {
        columns.forEach(format.delimiters()::checkDepth);
        this.format = format;
        this.columns = columns;
        this.fields = new FieldWriter(format.delimiters(), environment, text);
        try {
            this.file = codec == null ? out : codec.compress(out);
        } catch (IOException e) {
            throw failure(e);
        }
        boolean utf8 = format.encoding().equals(StandardCharsets.UTF_8);
        this.recoded = utf8 ? null : new OutputStreamWriter(file, format.encoding());
        this.encodable = utf8 || environment.has(Quirk.LOSSY_STORE)
                ? null
                : format.encoding().newEncoder();
        for (int line = 0; line < format.headerLines(); line++) {
            for (int i = 0; line == 0 && i < columns.size(); i++) {
                if (i > 0) {
                    text.write(format.delimiters().separator(0));
                }
                text.write(columns.get(i).name().replace('\n', ' ').replace('\r', ' '));
            }
            text.write('\n');
        }
    }

    @Override
    public void write(Batch batch) {
        Field[] described = columns.toArray(new Field[0]);
        FlatVector[] vectors = new FlatVector[described.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = batch.flat(i);
        }
        int last = vectors.length - 1;
        byte separator = format.delimiters().separator(0);
        boolean lastEndsAtSeparator = !format.delimiters().lastColumnTakesRest();
        for (int row = 0; row < batch.size(); row++) {
            for (int i = 0; i <= last; i++) {
                fields.write(described[i], vectors[i], row, i < last || lastEndsAtSeparator);
                text.write(i < last ? separator : '\n');
            }
            if (text.position() >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    @Override
    public void finish() {
        for (int line = 0; line < format.footerLines(); line++) {
            text.write('\n');
        }
        flush();
        try {
            (recoded == null ? file : recoded).close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public long retainedBytes() {
        return text.room(0).length;
    }

    private void flush() {
        byte[] bytes = text.room(Integer.BYTES);
        try {
            if (recoded != null) {
                recoded.write(checkEncodable(new String(bytes, 0, text.position(), StandardCharsets.UTF_8)));
            } else {
                if (!started && (Words.readInt(bytes, 0) & 0xFF_FFFF) == LineBlocks.BYTE_ORDER_MARK) {
                    // Readers drop one mark, so a value that starts with one needs another before it.
                    file.write(bytes, 0, 3);
                }
                file.write(bytes, 0, text.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
        started = true;
        text.moveTo(0);
    }

    private String checkEncodable(String lines) {
        if (encodable == null || encodable.canEncode(lines)) {
            return lines;
        }
        String character = lines.codePoints()
                .mapToObj(Character::toString)
                .filter(Predicate.not(encodable::canEncode))
                .findFirst()
                .orElse("");
        throw new SkepException(
                ErrorCode.INVALID_VALUE,
                "Cannot write '" + character + "' in the table's encoding, " + format.encoding(),
                "Use a table whose serialization.encoding is UTF-8, or SET skep.quirks=lossy_store to write '?'.");
    }

    private static SkepException failure(IOException cause) {
        return new SkepException(ErrorCode.FILE_SYSTEM, "Cannot write a text file: " + cause.getMessage())
                .causedBy(cause);
    }
}
