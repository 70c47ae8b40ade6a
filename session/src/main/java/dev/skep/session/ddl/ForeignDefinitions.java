package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.Identifier;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The rules for definitions that another program sends whole, through the metastore port, in place of a statement.
final class ForeignDefinitions {
    /// What clients update when they have written rows.
    private static final List<String> TRACES_OF_WRITING =
            List.of(Parameters.LAST_DDL_TIME, Parameters.THRIFT_REMAINDER, "numFilesErasureCoded");

    private final Execution execution;

    ForeignDefinitions(Execution execution) {
        this.execution = execution;
    }

    static Identifier identifier(String name) {
        return new Identifier(name, true, new Position(1, 0, 0));
    }

    static void requirePlain(Table table) {
        if (Acidity.of(table) != Acidity.NONE) {
            throw Refusals.notSupported(
                    "Changing the transactional table " + table.qualifiedName() + " through the metastore port",
                    "Other programs can read such a table. Create and write it with Skep.");
        }
    }

    /// A client can claim to be anyone. Only an admin's word is taken, so that a user owns what is made in their name.
    Owner newOwner(Owner claimed) {
        return execution.permissions().isAdmin() && !claimed.name().isEmpty()
                ? claimed
                : Owner.user(execution.session().user());
    }

    /// Skep's own notes are not given out, so they are neither taken in nor lost.
    Map<String, String> parameters(Map<String, String> stored, Map<String, String> given) {
        Map<String, String> merged = new TreeMap<>(given);
        merged.keySet().removeIf(ForeignDefinitions::isOwnNote);
        stored.forEach((key, value) -> {
            if (isOwnNote(key)) {
                merged.put(key, value);
            }
        });
        String time = merged.get(Parameters.LAST_DDL_TIME);
        if (time == null || time.equals(stored.get(Parameters.LAST_DDL_TIME))) {
            merged.put(Parameters.LAST_DDL_TIME, Long.toString(execution.now()));
        }
        return merged;
    }

    /// Counts files and bytes, as Hive's metastore does for its clients. A row count that the client has merely
    /// handed back goes if the files have changed.
    static Map<String, String> counted(Map<String, String> stored, Map<String, String> given, List<FileStatus> files) {
        Map<String, String> totals = StoredCounts.ofFiles(files);
        String rows = given.getOrDefault(Parameters.NUM_ROWS, "-1");
        boolean sameFiles = stored.entrySet().containsAll(totals.entrySet());
        boolean holds = !rows.startsWith("-")
                && (sameFiles
                        || (!rows.equals(stored.get(Parameters.NUM_ROWS)) && rows.equals("0") == files.isEmpty()));
        return Parameters.with(
                holds
                        ? given
                        : Parameters.without(given, List.of(Parameters.NUM_ROWS, "rawDataSize", Parameters.ACCURATE)),
                totals);
    }

    /// Whether both differ in no more than someone who may insert rows may change.
    static boolean differOnlyInStatistics(Map<String, String> first, Map<String, String> second) {
        UnaryOperator<Map<String, String>> rest =
                all -> Parameters.without(Definitions.withoutStatistics(all), TRACES_OF_WRITING);
        return rest.apply(first).equals(rest.apply(second));
    }

    /// Checks the places besides its location that a descriptor names anew.
    ///
    /// @param stored null for a new table
    void checkStorage(@Nullable Storage stored, Storage given, String folder) {
        checkProperties(
                stored == null ? Map.of() : stored.format().properties(),
                given.format().properties(),
                folder);
        if (stored == null || !given.skew().locations().equals(stored.skew().locations())) {
            Lists.filter(given.skew().locationsIn(given.location()).values(), place -> !liesIn(folder, place))
                    .forEach(execution.session()::resolve);
        }
    }

    /// Checks the paths among properties that are new. Spark and Iceberg name places in the table's own folder there.
    void checkProperties(Map<String, String> stored, Map<String, String> given, String folder) {
        if (!execution.permissions().isAdmin()) {
            Map<String, String> changed = new HashMap<>(Parameters.shown(given));
            changed.entrySet()
                    .removeIf(entry ->
                            entry.getValue().equals(stored.get(entry.getKey())) || liesIn(folder, entry.getValue()));
            execution.permissions().definitions().properties(changed);
        }
    }

    private boolean liesIn(String folder, String path) {
        if (folder.isEmpty() || !Location.hasScheme(path)) {
            return false;
        }
        try {
            return execution
                    .files()
                    .canonical(Location.parse(folder))
                    .contains(execution.files().canonical(Location.parse(path)));
        } catch (SkepException _) {
            return false; // It only looks like a location.
        }
    }

    private static boolean isOwnNote(String key) {
        return key.startsWith(Parameters.HIDDEN_PREFIX) && !key.equals(Parameters.THRIFT_REMAINDER);
    }
}
