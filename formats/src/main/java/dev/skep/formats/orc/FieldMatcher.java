package dev.skep.formats.orc;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds which member of a file's struct holds a member of the table's.
final class FieldMatcher {
    private final List<OrcType> members;
    private final Map<String, OrcType> byName = new HashMap<>();

    /// Hive before 2.0 called every table's columns `_col0`, `_col1` and so on.
    private final boolean lacksNames;

    FieldMatcher(OrcType struct) {
        this.members = struct.children();
        boolean numbered = true;
        for (int i = 0; i < members.size(); i++) {
            String name = struct.names().get(i);
            byName.putIfAbsent(name.toLowerCase(Locale.ROOT), members.get(i));
            numbered = numbered && name.equals("_col" + i);
        }
        this.lacksNames = numbered;
    }

    @Nullable
    OrcType find(int position, String name, boolean byPosition) {
        if (byPosition || lacksNames) {
            return position < members.size() ? members.get(position) : null;
        }
        return byName.get(name.toLowerCase(Locale.ROOT));
    }
}
