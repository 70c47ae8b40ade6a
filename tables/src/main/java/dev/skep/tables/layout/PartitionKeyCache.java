package dev.skep.tables.layout;

import dev.skep.core.Lists;
import dev.skep.core.vector.Column;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/// Keeps the typed keys of the tables that were pruned most lately, since parsing them costs far more than testing
/// them. Thread-safe.
public final class PartitionKeyCache {
    private static final int MOST_TABLES = 32;

    private final SequencedMap<Key, Parsed> recent = new LinkedHashMap<>();

    private record Key(long table, List<TableColumn> keys, ZoneId zone, boolean defaultAsText) {}

    private record Parsed(List<List<String>> values, Column[] keys) {}

    /// @param values from the catalog, which gives the same list until the table changes
    @SuppressWarnings("ReferenceEquality")
    synchronized Column[] keys(Table table, List<List<String>> values, ZoneId zone, boolean defaultAsText) {
        Key key = new Key(table.id(), table.partitionKeys(), zone, defaultAsText);
        Parsed parsed = recent.get(key);
        if (parsed == null || parsed.values != values) {
            parsed = new Parsed(values, parse(table, values, zone, defaultAsText));
        }
        recent.putLast(key, parsed);
        if (recent.size() > MOST_TABLES) {
            recent.pollFirstEntry();
        }
        return parsed.keys;
    }

    static Column[] parse(Table table, List<List<String>> values, ZoneId zone, boolean defaultAsText) {
        Column[] keys = new Column[table.partitionKeys().size()];
        Arrays.setAll(
                keys,
                key -> PartitionValues.parse(
                        table.partitionKeys().get(key).type(),
                        Lists.map(values, partition -> partition.get(key)),
                        zone,
                        defaultAsText));
        return keys;
    }
}
