package dev.skep.formats.orc;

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
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.VectorBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/// The Apache library, which is the oracle of both the reader and the writer.
final class OrcCore {
    private OrcCore() {}

    static byte[] write(List<Field> columns, List<List<Object>> values, Map<String, String> properties)
            throws IOException {
        Properties table = new Properties();
        table.putAll(properties);
        TypeDescription schema = describe(new StructType(columns));
        OrcFile.WriterOptions options = OrcFile.writerOptions(table, new Configuration(false))
                .setSchema(schema)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        options.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]));
        VectorizedRowBatch batch = schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 0);
        try (Writer writer = new WriterImpl(null, new org.apache.hadoop.fs.Path("orc"), options)) {
            for (int from = 0; from < values.getFirst().size(); from += batch.size) {
                batch.size = Math.min(Batch.MAX_ROWS, values.getFirst().size() - from);
                for (int i = 0; i < columns.size(); i++) {
                    Type type = columns.get(i).type();
                    VectorBuilder builder = VectorBuilder.of(type);
                    values.get(i)
                            .subList(from, from + batch.size)
                            .forEach(value -> Values.append(type, builder, value));
                    VectorCopier.copy(type, builder.build(), batch.cols[i]);
                }
                writer.addRowBatch(batch);
            }
        }
        return out.toByteArray();
    }

    static Reader open(byte[] bytes, Path file) throws IOException {
        Files.write(file, bytes);
        Configuration settings = new Configuration(false);
        RawLocalFileSystem files = new RawLocalFileSystem();
        files.initialize(java.net.URI.create("file:///"), settings);
        return OrcFile.createReader(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.readerOptions(settings)
                        .filesystem(files)
                        .useUTCTimestamp(true)
                        .convertToProlepticGregorian(true));
    }

    private static TypeDescription describe(Type type) {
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
                throw new IllegalArgumentException("ORC has no " + type);
        };
    }
}
