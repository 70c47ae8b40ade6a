package dev.skep.tables.scan;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.evolution.Conversion;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.cache.Decoding;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.layout.AvroTables;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.StoredTable;
import dev.skep.tables.layout.TableFormats;
import dev.skep.tables.layout.VirtualColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// How the files of a table or partition yield the table's columns, which may have changed since they were written.
final class FolderSchema {
    /// The formats whose files record their own types. They convert to the table's by themselves.
    private static final Set<String> SELF_DESCRIBING = Set.of("ORC", "PARQUET", "AVRO");

    /// For the questions that a footer answers.
    final ReadRequest noColumns;

    private final Table table;
    private final Storage storage;
    private final boolean transactional;
    private final Environment environment;
    private final Decoding decoding;
    private final int storedColumns;
    private final int offsetField;
    private final BitSet converted = new BitSet();

    FolderSchema(
            FileSet files, FileSet.Folder folder, FileSystem fileSystem, ColumnCache cache, Environment environment) {
        this.table = files.table();
        this.storage = folder.storage();
        this.transactional = folder.acid() != null;
        this.environment = environment;
        FileFormat format =
                Formats.of(AvroTables.of(fileSystem, environment).fetched(TableFormats.spec(table, storage.format())));
        if (transactional && format instanceof OrcFormat orc) {
            format = orc.unwrappingEvents();
        }
        boolean selfDescribing = SELF_DESCRIBING.contains(format.name());
        int shared = Math.min(table.columns().size(), storage.columns().size());
        List<Field> columns = new ArrayList<>(Lists.map(table.columns(), TableColumn::field));
        for (int i = 0; i < shared && !selfDescribing; i++) {
            Type written = storage.columns().get(i).type();
            if (!written.equals(columns.get(i).type())
                    && Conversion.between(written, columns.get(i).type(), Conversion.Dialect.TEXT, environment)
                            != null) {
                columns.set(i, new Field(columns.get(i).name(), written));
                converted.set(i);
            }
        }
        List<Field> declared = List.copyOf(columns);
        files.narrowed()
                .forEach((field, type) ->
                        columns.set(field, new Field(declared.get(field).name(), type)));
        this.decoding = cache.canonical(new Decoding(format, columns, declared, ReadOptions.of(environment)));
        this.storedColumns = environment.has(Quirk.PARTITION_COLUMNS) && !selfDescribing ? shared : columns.size();
        this.offsetField = new StoredTable(table).field(VirtualColumn.BLOCK_OFFSET);
        this.noColumns = request(List.of());
    }

    /// Whether the files of `other` read as these do.
    boolean fits(FileSet.Folder other) {
        return storage.format().equals(other.storage().format())
                && storage.columns().equals(other.storage().columns())
                && transactional == (other.acid() != null);
    }

    Decoding decoding() {
        return decoding;
    }

    ReadRequest request(List<Integer> wanted) {
        return new ReadRequest(decoding.columns(), decoding.declared(), wanted, environment);
    }

    /// The index by which a [ReadRequest] asks for one of the table's fields, or -1 if files do not hold it.
    int storedIndex(int field) {
        if (field != offsetField) {
            return field < storedColumns ? field : -1;
        }
        if (!decoding.format().knowsRowOffsets()) {
            throw SkepException.notSupported(
                    null, "BLOCK__OFFSET__INSIDE__FILE in " + decoding.format().name() + " files");
        }
        return decoding.columns().size();
    }

    Type storedType(int index) {
        return index < decoding.columns().size() ? decoding.columns().get(index).type() : PrimitiveType.BIGINT;
    }

    /// Whether `field` is decoded as another type than the table's.
    boolean isConverted(int field) {
        return converted.get(field);
    }

    /// Whether files hold `field` with the table's type.
    boolean isPlainlyStored(int field) {
        return field < storedColumns && !isConverted(field);
    }

    Column convert(int field, Column stored) {
        Conversion conversion = Conversion.between(
                storedType(field), table.columns().get(field).type(), Conversion.Dialect.TEXT, environment);
        return Objects.requireNonNull(conversion).apply(stored.slice(0, stored.size(), Scratch.HEAP));
    }
}
