package dev.skep.formats.orc;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.Batch;
import dev.skep.formats.BatchWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/// Writes a file through orc-core. Nothing else loads Hadoop's classes, and this uses none of its file systems.
final class OrcWriter implements BatchWriter {
    private final List<Field> columns;
    private final Writer writer;
    private final VectorizedRowBatch rows;
    private final VectorCopier copier;

    private final AcidEvents.@Nullable Index index;

    private OrcWriter(List<Field> columns, Writer writer, Environment environment, AcidEvents.@Nullable Index index) {
        this.index = index;
        this.columns = columns;
        this.writer = writer;
        this.rows = writer.getSchema().createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 0);
        this.copier = new VectorCopier(environment.has(Quirk.LOSSY_STORE));
    }

    static BatchWriter create(
            OutputStream out,
            List<Field> columns,
            Map<String, String> properties,
            Environment environment,
            AcidEvents.@Nullable Index index) {
        TypeDescription schema = describe(new StructType(columns));
        try {
            OrcFile.WriterOptions options =
                    options(properties, environment).setSchema(schema).callback(index);
            PhysicalFsWriter file =
                    new PhysicalFsWriter(new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]);
            if (options.getCompress() == org.apache.orc.CompressionKind.ZLIB) {
                QuickZlib codec = new QuickZlib();
                file.getStreamOptions().withCodec(codec, codec.getDefaultOptions());
            }
            options.physicalWriter(file);
            return new OrcWriter(columns, new WriterImpl(null, new Path("orc"), options), environment, index);
        } catch (IllegalArgumentException e) {
            throw new SkepException(
                            ErrorCode.INVALID_SETTING,
                            "An orc.* property or setting has a value that ORC does not take: " + e.getMessage(),
                            "SHOW CREATE TABLE and SET list them.")
                    .causedBy(e);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public void write(Batch batch) {
        rows.size = batch.size();
        if (index != null) {
            index.note(batch);
        }
        for (int i = 0; i < columns.size(); i++) {
            copier.copy(columns.get(i), batch.flat(i), rows.cols[i]);
        }
        try {
            writer.addRowBatch(rows);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public void finish() {
        try {
            writer.close();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public long retainedBytes() {
        return writer.estimateMemory();
    }

    /// Timestamps go out in UTC and dates in the proleptic calendar, which are the forms that lose nothing.
    private static OrcFile.WriterOptions options(Map<String, String> properties, Environment environment) {
        Configuration settings = new Configuration(false);
        environment.settings().values().forEach((key, value) -> {
            if (key.startsWith("orc.") || key.startsWith("hive.exec.orc.")) {
                settings.set(key, value);
            }
        });
        Properties table = new Properties();
        table.putAll(properties);
        // orc-core's own default is ZSTD, which Hive 3 and Spark 2 cannot read.
        OrcConf codec = OrcConf.COMPRESS;
        String session = settings.get(codec.getAttribute(), settings.get(codec.getHiveConfName(), "ZLIB"));
        table.setProperty(codec.getAttribute(), codecName(table.getProperty(codec.getAttribute(), session)));
        if (OrcConf.ENCRYPTION.getString(table, settings) != null) {
            throw SkepException.notSupported(null, "Writing encrypted ORC columns");
        }
        OrcFile.WriterOptions options = OrcFile.writerOptions(table, settings);
        if (options.getVersion() != OrcFile.Version.V_0_11 && options.getVersion() != OrcFile.Version.V_0_12) {
            throw SkepException.notSupported(
                    null, "Writing ORC version " + options.getVersion().getName());
        }
        return options.useUTCTimestamp(true)
                .setProlepticGregorian(true)
                .blockPadding(false)
                .memory(new Unmanaged());
    }

    private static String codecName(String given) {
        for (String name : List.of("NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD")) {
            if (name.equalsIgnoreCase(given.strip())) {
                return name;
            }
        }
        throw new SkepException(
                ErrorCode.INVALID_SETTING,
                "orc.compress cannot be '" + given + "'",
                "It takes NONE, ZLIB, SNAPPY, LZO, LZ4 or ZSTD.");
    }

    static TypeDescription describe(Type type) {
        return switch (type) {
            case PrimitiveType primitive -> describePrimitive(primitive);
            case DecimalType decimal ->
                TypeDescription.createDecimal().withScale(decimal.scale()).withPrecision(decimal.precision());
            case CharType text -> TypeDescription.createChar().withMaxLength(text.length());
            case VarcharType text -> TypeDescription.createVarchar().withMaxLength(text.length());
            case ArrayType array -> TypeDescription.createList(describe(array.element()));
            case MapType map -> TypeDescription.createMap(describe(map.key()), describe(map.value()));
            case StructType struct -> {
                TypeDescription described = TypeDescription.createStruct();
                struct.fields().forEach(field -> described.addField(field.name(), describe(field.type())));
                yield described;
            }
            case UnionType union -> {
                TypeDescription described = TypeDescription.createUnion();
                union.alternatives().forEach(alternative -> described.addUnionChild(describe(alternative)));
                yield described;
            }
        };
    }

    private static TypeDescription describePrimitive(PrimitiveType type) {
        return switch (type) {
            case BOOLEAN -> TypeDescription.createBoolean();
            case TINYINT -> TypeDescription.createByte();
            case SMALLINT -> TypeDescription.createShort();
            case INT -> TypeDescription.createInt();
            case BIGINT -> TypeDescription.createLong();
            case FLOAT -> TypeDescription.createFloat();
            case DOUBLE -> TypeDescription.createDouble();
            case STRING -> TypeDescription.createString();
            case BINARY -> TypeDescription.createBinary();
            case DATE -> TypeDescription.createDate();
            case TIMESTAMP -> TypeDescription.createTimestamp();
            case TIMESTAMP_LOCAL_TZ -> TypeDescription.createTimestampInstant();
            case VOID, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
                throw SkepException.notSupported(null, "Storing type " + type + " in ORC");
        };
    }

    private static SkepException failed(IOException e) {
        return new SkepException(ErrorCode.FILE_SYSTEM, "Cannot write an ORC file: " + e.getMessage()).causedBy(e);
    }

    /// Skep's budget watches [#retainedBytes]. orc-core's own manager would keep abandoned writers alive.
    private static final class Unmanaged implements MemoryManager {
        @Override
        public void addWriter(Path path, long requestedAllocation, Callback callback) {}

        @Override
        public void removeWriter(Path path) {}

        @Override
        @SuppressWarnings("deprecation")
        public void addedRow(int rows) {}
    }
}
