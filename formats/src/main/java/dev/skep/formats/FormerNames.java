package dev.skep.formats;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The names that columns had before they were renamed, kept in table properties, so that formats which find
/// columns by name still find them in older files.
public final class FormerNames {
    /// Followed by a column's name. The value lists its former names, the latest first.
    private static final String PREFIX = "skep.former.names.";

    private FormerNames() {}

    /// The table's properties once column `from` is called `to`.
    public static Map<String, String> afterRename(Map<String, String> properties, String from, String to) {
        Map<String, String> changed = new LinkedHashMap<>(properties);
        if (!from.equals(to)) {
            String earlier = changed.remove(PREFIX + from);
            changed.put(PREFIX + to, earlier == null ? from : from + "," + earlier);
        }
        return changed;
    }

    /// The former names of each column that has any, the latest first.
    public static Map<String, List<String>> of(Map<String, String> properties) {
        Map<String, List<String>> names = new HashMap<>();
        for (Map.Entry<String, String> property : properties.entrySet()) {
            if (property.getKey().startsWith(PREFIX)) {
                names.put(
                        property.getKey().substring(PREFIX.length()),
                        List.of(property.getValue().split(",", -1)));
            }
        }
        return Map.copyOf(names);
    }
}
