package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Words;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.compression.OutputCompression;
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

/// Writes rows as lines, in the table's encoding, compressed if the session asks for that.
public abstract class LineWriter implements BatchWriter {
    private static final int FLUSH_BYTES = 64 * 1024;

    protected final BytesBuilder text = new BytesBuilder();
    protected final Field[] columns;

    private final Framing framing;
    private final OutputStream file;
    private final @Nullable Writer recoded;
    private final @Nullable CharsetEncoder encodable;
    private boolean started;

    protected LineWriter(Framing framing, OutputStream out, List<Field> columns, Environment environment) {
        this.framing = framing;
        this.columns = columns.toArray(new Field[0]);
        StreamCodec codec = OutputCompression.codec(environment.settings());
        try {
            this.file = codec == null ? out : codec.compress(out);
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
        this.recoded = framing.isUtf8() ? null : new OutputStreamWriter(file, framing.encoding());
        this.encodable = framing.isUtf8() || environment.has(Quirk.LOSSY_STORE)
                ? null
                : framing.encoding().newEncoder();
    }

    /// Adds a row to [#text], without its line break.
    protected abstract void writeRow(FlatVector[] vectors, int row);

    /// Adds the lines that readers skip.
    protected final void writeHeader(String firstLine) {
        for (int line = 0; line < framing.headerLines(); line++) {
            text.write(line == 0 ? firstLine.replace('\n', ' ').replace('\r', ' ') : "");
            text.write('\n');
        }
    }

    @Override
    public final void write(Batch batch) {
        FlatVector[] vectors = new FlatVector[columns.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = batch.flat(i);
        }
        for (int row = 0; row < batch.size(); row++) {
            writeRow(vectors, row);
            text.write('\n');
            if (text.position() >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    @Override
    public final void finish() {
        for (int line = 0; line < framing.footerLines(); line++) {
            text.write('\n');
        }
        flush();
        try {
            (recoded == null ? file : recoded).close();
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
    }

    @Override
    public final long retainedBytes() {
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
            throw BatchWriter.failure(e);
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
                "Cannot write '" + character + "' in the table's encoding, " + framing.encoding(),
                "Use a table whose serialization.encoding is UTF-8, or SET skep.quirks=lossy_store to write '?'.");
    }
}
