package dev.skep.tables;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.skipping.Wanted;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.LocalFileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.PartitionFilter;
import dev.skep.tables.scan.Chunk;
import dev.skep.tables.scan.ScanJob;
import dev.skep.tables.write.FileTarget;
import dev.skep.tables.write.RowWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A warehouse with its metastore, driven as a session and the engine drive it.
public final class Site implements AutoCloseable {
    public static final StorageFormat TEXT = new StorageFormat(
            "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
            "org.apache.hadoop.mapred.TextInputFormat",
            "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
            Map.of("field.delim", ","));
    public static final StorageFormat ORC = new StorageFormat(
            "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
            "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
            "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat",
            Map.of());
    public static final Location WAREHOUSE = Location.parse("skep:/user/hive/warehouse");

    public final LocalFileSystem files;
    public final Catalog catalog;
    public final Warehouse warehouse;
    public final MemoryBudget memory = new MemoryBudget(0);
    public final List<String> messages = new CopyOnWriteArrayList<>();
    private Settings settings = Settings.DEFAULTS;

    public Site(Path home) {
        this(home, files -> files, catalog -> catalog);
    }

    /// The two operators can put faults in the warehouse's way.
    public Site(Path home, UnaryOperator<FileSystem> wrapFiles, UnaryOperator<Catalog> wrapCatalog) {
        files = LocalFileSystem.open(home);
        catalog = SqlCatalog.open(home.resolve("metastore.db"));
        if (catalog.database(Database.DEFAULT).isEmpty()) {
            catalog.createDatabase(
                    new Database(Database.DEFAULT, null, WAREHOUSE.toString(), null, Owner.user("ann"), Map.of()));
        }
        warehouse = new Warehouse(home, wrapFiles.apply(files), wrapCatalog.apply(catalog), memory);
    }

    public void set(String key, String value) {
        settings = settings.with(key, value);
    }

    public StatementContext context() {
        return new StatementContext(Environment.of(settings, "ann", Database.DEFAULT), memory, messages::add);
    }

    /// @param declaration such as `id:int,name:string`
    public static List<TableColumn> columns(String declaration) {
        return declaration.isEmpty()
                ? List.of()
                : Lists.map(
                        ((StructType) TypeParser.parse("struct<" + declaration + ">")).fields(),
                        field -> new TableColumn(field.name(), field.type()));
    }

    public static Table define(String name, StorageFormat format, String columns, String partitionKeys) {
        Storage storage = new Storage(columns(columns), WAREHOUSE.child(name).toString(), format);
        return Table.of(Database.DEFAULT, name, Owner.user("ann"), storage).withPartitionKeys(columns(partitionKeys));
    }

    public Table create(Table table) {
        commit(commit -> {
            commit.createFolder(Location.parse(table.location()));
            commit.inCatalog(() -> warehouse.catalog().createTable(table));
        });
        return table(table.name());
    }

    public Table table(String name) {
        return catalog.requireTable(Database.DEFAULT, name);
    }

    public void commit(Consumer<Commit> changes) {
        try (Commit commit = warehouse.begin(context())) {
            changes.accept(commit);
            commit.finish();
        }
    }

    public void insert(Table table, List<List<Object>> rows) {
        commit(commit -> write(commit, commit.insertInto(table, Map.of(), false), rows));
    }

    public void overwrite(Table table, List<List<Object>> rows) {
        commit(commit -> write(commit, commit.insertInto(table, Map.of(), true), rows));
    }

    public void write(Commit commit, FileTarget target, List<List<Object>> rows) {
        List<Field> fields = Lists.concat(target.columns(), target.partitionKeys());
        Column[] columns = new Column[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            VectorBuilder builder = VectorBuilder.of(fields.get(i).type());
            for (List<Object> row : rows) {
                Values.append(fields.get(i).type(), builder, row.get(i));
            }
            columns[i] = builder.build();
        }
        RowWriter writer = warehouse.write(target, context()).open(0);
        Scratch scratch = new Scratch();
        try {
            for (int from = 0; from < rows.size(); from += Batch.MAX_ROWS) {
                scratch.reset(0);
                writer.write(Batch.slice(columns, from, Math.min(Batch.MAX_ROWS, rows.size() - from), scratch));
            }
            commit.addWritten(target, writer.finish());
        } finally {
            writer.abort();
        }
    }

    /// A row of values as `Values` has them; an `Integer` stands for a `Long`.
    public static List<Object> row(Object... values) {
        return Lists.map(
                Arrays.asList(values), value -> value instanceof Integer number ? Long.valueOf(number) : value);
    }

    public static List<List<Object>> rows(int count, IntFunction<List<Object>> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    public FileSet list(String table) {
        StatementContext context = context();
        return warehouse.consistently(context, () -> {
            return warehouse.list(table(table), PartitionFilter.ALL, context);
        });
    }

    /// Lists a table once its files are old enough to be cached.
    public FileSet listSettled(String table) {
        while (true) {
            FileSet listed = list(table);
            if (listed.folders().stream()
                    .flatMap(folder -> folder.files().stream())
                    .allMatch(file -> ColumnCache.hasSettled(file, listed.listedAt()))) {
                return listed;
            }
            Thread.onSpinWait();
        }
    }

    public List<List<Object>> select(String table) {
        return read(list(table));
    }

    public List<List<Object>> read(FileSet listed) {
        return read(
                listed,
                IntStream.range(0, listed.table().allColumns().size()).boxed().toList(),
                Map.of());
    }

    public List<List<Object>> read(FileSet listed, List<Integer> fields, Map<Integer, LongRange> wanted) {
        ScanJob job = warehouse.scan(listed, fields, wanted, Wanted.ANYTHING, context());
        try {
            List<List<Object>> rows = new ArrayList<>();
            job.morsels().forEach(morsel -> morsel.read(chunk -> rows.addAll(rowsOf(chunk, listed, fields))));
            return rows;
        } finally {
            job.finish();
        }
    }

    public static List<List<Object>> rowsOf(Chunk chunk, FileSet listed, List<Integer> fields) {
        List<Type> types = Lists.map(fields, field -> listed.fields().get(field).type());
        List<Vector> vectors =
                Lists.map(List.of(chunk.columns()), column -> column.slice(0, chunk.rows(), Scratch.HEAP));
        return rows(chunk.rows(), row -> {
            Object[] values = new Object[types.size()];
            Arrays.setAll(values, i -> Values.get(types.get(i), vectors.get(i), row));
            return Arrays.asList(values);
        });
    }

    public Path folder(String table) {
        return files.path(WAREHOUSE.child(table));
    }

    /// The text of every file under `folder`, by relative path.
    public static Map<String, String> contents(Path folder) {
        Map<String, String> contents = new TreeMap<>();
        if (!Files.exists(folder)) {
            return contents;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(
                        folder.toUri().relativize(file.toUri()).getPath(),
                        Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return contents;
    }

    public static void put(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        warehouse.close();
        catalog.close();
    }
}
