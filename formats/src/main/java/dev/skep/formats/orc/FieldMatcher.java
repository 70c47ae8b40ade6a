package dev.skep.formats.orc;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds which member of a file's struct holds a member of the table's.
final class FieldMatcher {
    private final OrcType struct;

    /// Null when members are matched by position.
    private final @Nullable Map<String, OrcType> byName;

    FieldMatcher(OrcType struct, boolean byPosition) {
        this.struct = struct;
        this.byName = byPosition ? null : index(struct);
    }

    /// Whether the members are called `_col0`, `_col1` and so on, as Hive before 2.0 called every table's columns.
    static boolean lacksNames(OrcType struct) {
        List<String> names = struct.names();
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).equals("_col" + i)) {
                return false;
            }
        }
        return true;
    }

    @Nullable
    OrcType find(int position, String name) {
        if (byName != null) {
            return byName.get(name.toLowerCase(Locale.ROOT));
        }
        return position < struct.children().size() ? struct.children().get(position) : null;
    }

    private static Map<String, OrcType> index(OrcType struct) {
        Map<String, OrcType> members = new HashMap<>();
        for (int i = 0; i < struct.names().size(); i++) {
            members.putIfAbsent(
                    struct.names().get(i).toLowerCase(Locale.ROOT),
                    struct.children().get(i));
        }
        return members;
    }
}
