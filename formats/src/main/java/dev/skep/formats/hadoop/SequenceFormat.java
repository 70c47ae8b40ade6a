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
import java.util.List;

/// `STORED AS SEQUENCEFILE`: Hadoop's files of keys and values. A value is a row; as in Hive, keys are ignored.
public record SequenceFormat(Serde serde) implements SyncedFormat {
    static final String SIGNATURE = "SEQ\6";
    static final String TEXT = "org.apache.hadoop.io.Text";
    static final String BYTES = "org.apache.hadoop.io.BytesWritable";

    @Override
    public String name() {
        return "SEQUENCEFILE";
    }

    @Override
    public DataFile readHeader(InputFile file, FileCursor in) {
        in.skip(SIGNATURE.length());
        Headers.readText(in);
        String valueClass = Headers.readText(in);
        if (!valueClass.equals(TEXT) && !valueClass.equals(BYTES)) {
            throw new Damage("its values are " + Damage.quote(valueClass) + ", not Text or BytesWritable");
        }
        boolean compressed = Headers.readFlag(in);
        boolean inBlocks = Headers.readFlag(in);
        StreamCodec codec = compressed ? Headers.readCodec(in) : null;
        Headers.readMetadata(in, "");
        byte[] marker = Headers.readMarker(in);
        boolean textValues = valueClass.equals(TEXT);
        return new SyncedFile(file, in.position(), marker) {
            @Override
            protected Blocks blocks(
                    Stretch stretch, List<Field> columns, List<Integer> wanted, Environment environment) {
                return new SequenceBlocks(
                        stretch, codec, inBlocks, textValues, serde.decoder(columns, wanted, environment));
            }
        };
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        return new SequenceWriter(serde, out, OutputCompression.codec(environment.settings()), columns, environment);
    }
}
