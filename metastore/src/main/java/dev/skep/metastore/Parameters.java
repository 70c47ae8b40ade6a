package dev.skep.metastore;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The keys that Hive gives a meaning in the parameters of tables and partitions, and changes to such maps.
public final class Parameters {
    public static final String COMMENT = "comment";
    public static final String EXTERNAL = "EXTERNAL";
    public static final String EXTERNAL_PURGE = "external.table.purge";
    public static final String AUTO_PURGE = "auto.purge";
    public static final String IMMUTABLE = "immutable";
    public static final String TRANSACTIONAL = "transactional";
    public static final String BUCKETING_VERSION = "bucketing_version";
    public static final String LAST_DDL_TIME = "transient_lastDdlTime";
    public static final String NUM_FILES = "numFiles";
    public static final String NUM_ROWS = "numRows";
    public static final String TOTAL_SIZE = "totalSize";

    /// What is counted of the files of a table or partition.
    public static final List<String> STATISTICS = List.of(NUM_FILES, NUM_ROWS, TOTAL_SIZE, "rawDataSize");

    private Parameters() {}

    /// An unchangeable copy, in the order of its keys.
    static Map<String, String> copyOf(Map<String, String> parameters) {
        return parameters.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(parameters));
    }

    public static Map<String, String> with(Map<String, String> parameters, Map<String, String> changes) {
        Map<String, String> changed = new TreeMap<>(parameters);
        changed.putAll(changes);
        return changed;
    }

    public static Map<String, String> without(Map<String, String> parameters, Collection<String> keys) {
        Map<String, String> changed = new TreeMap<>(parameters);
        keys.forEach(changed::remove);
        return changed;
    }
}
