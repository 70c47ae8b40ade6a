package dev.skep.formats.hadoop;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.Damage;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.compression.OutputCompression;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.container.Blocks;
import dev.skep.formats.container.FileCursor;
import dev.skep.formats.container.Stretch;
import dev.skep.formats.container.SyncedFile;
import dev.skep.formats.container.SyncedFormat;
import dev.skep.formats.serde.Serde;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// `STORED AS RCFILE`: groups of rows, each stored column by column after a key that lists the values' lengths.
public record RcFormat(Serde serde) implements SyncedFormat {
    static final String SIGNATURE = "RCF\1";
    static final String COLUMN_COUNT = "hive.io.rcfile.column.number";

    private static final String KEY_CLASS = "org.apache.hadoop.hive.ql.io.RCFile$KeyBuffer";

    /// Whether a file that starts like a SequenceFile is one of the first RCFiles, which did.
    public static boolean hasOldSignature(InputFile file) {
        int start = SequenceFormat.SIGNATURE.length() + 1;
        return file.length() >= start + KEY_CLASS.length()
                && new String(file.read(start, KEY_CLASS.length()), StandardCharsets.ISO_8859_1).equals(KEY_CLASS);
    }

    @Override
    public String name() {
        return "RCFILE";
    }

    @Override
    public DataFile readHeader(InputFile file, FileCursor in) {
        boolean old = !in.take(SIGNATURE.length()).readText().equals(SIGNATURE);
        if (old) {
            Headers.readText(in);
            Headers.readText(in);
        }
        boolean compressed = Headers.readFlag(in);
        in.skip(old ? 1 : 0);
        StreamCodec codec = compressed ? Headers.readCodec(in) : null;
        int storedColumns = columnCount(Headers.readMetadata(in, COLUMN_COUNT));
        byte[] marker = Headers.readMarker(in);
        return new SyncedFile(file, in.position(), marker) {
            @Override
            protected Blocks blocks(
                    Stretch stretch, List<Field> columns, List<Integer> wanted, Environment environment) {
                return new RowGroups(stretch, codec, storedColumns, serde, columns, wanted, environment);
            }
        };
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        return new RcWriter(serde, out, OutputCompression.codec(environment.settings()), columns, environment);
    }

    private static int columnCount(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new Damage("its header does not give the number of columns", e);
        }
    }
}
