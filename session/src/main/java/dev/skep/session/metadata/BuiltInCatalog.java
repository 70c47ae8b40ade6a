package dev.skep.session.metadata;

import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Owner;
import dev.skep.metastore.SessionCatalog;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.metastore.ViewText;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.Location;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A session's catalog with the [BuiltInDatabase]s added. They are found by name, and never listed.
///
/// A statement that reads one of their views gets a file of its rows, so the engine's own JSON scan does the rest. No
/// name leads to that file.
public final class BuiltInCatalog extends SessionCatalog {
    private static final Owner OWNER = new Owner("public", Owner.Kind.ROLE);
    private static final String BUILT_IN = "skep.built.in";

    private final Map<String, BuiltInDatabase> databases = new HashMap<>();
    private final Supplier<Path> scratchFiles;

    /// The running statement's files, by the qualified name of their view.
    private final Map<String, Path> snapshots = new ConcurrentHashMap<>();

    /// @param scratchFiles gives the name of a new file, which does not outlive this process for long
    public BuiltInCatalog(
            Catalog shared,
            UnaryOperator<Table> describer,
            List<BuiltInDatabase> builtIn,
            Supplier<Path> scratchFiles) {
        super(shared, describer);
        this.scratchFiles = scratchFiles;
        builtIn.forEach(database -> databases.put(database.name(), database));
    }

    /// Whether `table` is one that [#rowsOf] has made. Only this machine can read it.
    public static boolean isSnapshot(Table table) {
        return table.id() == 0 && table.flag(BUILT_IN);
    }

    private @Nullable BuiltInDatabase builtIn(String database) {
        return databases.get(database.toLowerCase(Locale.ROOT));
    }

    @Override
    public boolean isBuiltIn(String database) {
        return builtIn(database) instanceof BuiltInDatabase own
                && (own.hidesStored() || super.database(database).isEmpty());
    }

    @Override
    public Optional<Database> database(String name) {
        return builtIn(name) instanceof BuiltInDatabase own && isBuiltIn(name)
                ? Optional.of(new Database(own.name(), own.comment(), "skep:/", null, OWNER, Map.of()))
                : super.database(name);
    }

    @Override
    public Map<String, TableType> tables(String database) {
        if (!(builtIn(database) instanceof BuiltInDatabase own)) {
            return super.tables(database);
        }
        Map<String, TableType> tables = own.hidesStored() ? new TreeMap<>() : super.tables(database);
        own.views().keySet().forEach(name -> tables.putIfAbsent(name, TableType.VIRTUAL_VIEW));
        return tables;
    }

    @Override
    public Optional<Table> table(String database, String name) {
        if (!(builtIn(database) instanceof BuiltInDatabase own)) {
            return super.table(database, name);
        }
        Optional<Table> stored = own.hidesStored() ? Optional.empty() : super.table(database, name);
        return stored.or(() -> view(own, name.toLowerCase(Locale.ROOT)));
    }

    @Override
    public List<Table> tables(String database, Collection<String> names) {
        return builtIn(database) == null
                ? super.tables(database, names)
                : names.stream().flatMap(name -> table(database, name).stream()).toList();
    }

    private static Optional<Table> view(BuiltInDatabase database, String name) {
        return Optional.ofNullable(database.views().get(name)).map(view -> {
            String text = Objects.requireNonNullElse(view.query(), "-- Built in");
            return Table.of(database.name(), name, OWNER, new Storage(view.columns(), "", StorageFormat.NONE))
                    .withType(TableType.VIRTUAL_VIEW)
                    .withView(new ViewText(text, text));
        });
    }

    @Override
    public Optional<Table> rowsOf(Table view) {
        if (view.id() != 0
                || !(builtIn(view.database()) instanceof BuiltInDatabase own)
                || !(own.views().get(view.name()) instanceof BuiltInDatabase.View found)
                || found.query() != null) {
            return Optional.empty();
        }
        Path file = snapshots.get(view.qualifiedName());
        if (file == null) {
            file = scratchFiles.get();
            snapshots.put(view.qualifiedName(), file);
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
                own.write(view.name(), this, out);
            } catch (IOException e) {
                throw FileErrors.of("write", file, e);
            }
        }
        StorageFormat json =
                new StorageFormat("JsonSerDe", "TextInputFormat", "HiveIgnoreKeyTextOutputFormat", Map.of());
        Storage storage = new Storage(view.columns(), Location.of(file).toString(), json);
        return Optional.of(Table.of(own.name(), view.name(), OWNER, storage).withParameters(Map.of(BUILT_IN, "true")));
    }

    @Override
    public void endStatement() {
        for (Path file : snapshots.values()) {
            var _ = file.toFile().delete();
        }
        snapshots.clear();
    }
}
