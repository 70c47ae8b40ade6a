package dev.skep.formats.json;

import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.formats.inference.NumberSizes;
import dev.skep.formats.inference.TimeSpellings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What the values at one place in the objects of a file have been.
final class Shape {
    /// An object with more names than this is data, not a record.
    private static final int MOST_STRUCT_MEMBERS = 256;
    /// What lies deeper stays JSON text.
    private static final int DEEPEST = 32;

    private enum Kind {
        BOOLEAN,
        NUMBER,
        TEXT,
        ARRAY,
        OBJECT
    }

    private final TimeSpellings times;
    private final int depth;
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final NumberSizes numbers = new NumberSizes();
    private final Map<String, Shape> members = new LinkedHashMap<>();
    private @Nullable Shape element;
    private boolean allDates = true;
    private boolean hasTime;

    Shape(TimeSpellings times, int depth) {
        this.times = times;
        this.depth = depth;
    }

    /// By lower-case name.
    Map<String, Shape> members() {
        return members;
    }

    /// @param from the start of a value that has been checked
    void add(JsonScanner scanner, int from, int to) {
        byte first = scanner.data()[from];
        if (first == '"' || (depth == DEEPEST && (first == '[' || first == '{'))) {
            kinds.add(Kind.TEXT);
            String text = allDates && first == '"' ? scanner.string(from, to) : "";
            allDates = times.fitting(text, 1) != 0;
            hasTime |= text.contains(":");
        } else if (first == '[') {
            addElements(scanner, from);
        } else if (first == '{') {
            addMembers(scanner, from);
        } else if (first == 't' || first == 'f') {
            kinds.add(Kind.BOOLEAN);
        } else if (first != 'n') {
            kinds.add(Kind.NUMBER);
            numbers.add(new String(scanner.data(), from, to - from, StandardCharsets.ISO_8859_1), '.');
        }
    }

    /// STRING takes any mixture.
    Type type() {
        if (kinds.size() != 1) {
            return PrimitiveType.STRING;
        }
        return switch (kinds.iterator().next()) {
            case BOOLEAN -> PrimitiveType.BOOLEAN;
            case NUMBER -> numbers.type();
            case TEXT -> !allDates ? PrimitiveType.STRING : hasTime ? PrimitiveType.TIMESTAMP : PrimitiveType.DATE;
            case ARRAY -> new ArrayType(element == null ? PrimitiveType.STRING : element.type());
            case OBJECT -> objectType();
        };
    }

    private void addElements(JsonScanner scanner, int open) {
        kinds.add(Kind.ARRAY);
        element = element == null ? new Shape(times, depth + 1) : element;
        for (int start = scanner.firstMember(open); !scanner.closesAt(start); ) {
            int end = scanner.skipValue(start, 0);
            element.add(scanner, start, end);
            start = scanner.nextMember(end);
        }
    }

    private void addMembers(JsonScanner scanner, int open) {
        kinds.add(Kind.OBJECT);
        for (int name = scanner.firstMember(open); !scanner.closesAt(name); ) {
            int nameEnd = scanner.skipString(name);
            int start = scanner.skipColon(nameEnd);
            int end = scanner.skipValue(start, 0);
            String key = scanner.string(name, nameEnd).toLowerCase(Locale.ROOT);
            // Past the limit the object is a map, and one more shape can stand for all its other values.
            boolean full = depth > 0 && members.size() > MOST_STRUCT_MEMBERS && !members.containsKey(key);
            members.computeIfAbsent(full ? "" : key, _ -> new Shape(times, depth + 1))
                    .add(scanner, start, end);
            name = scanner.nextMember(end);
        }
    }

    private Type objectType() {
        List<Field> fields = new ArrayList<>();
        members.forEach((name, shape) -> fields.add(new Field(name, shape.type())));
        if (!fields.isEmpty()
                && fields.size() <= MOST_STRUCT_MEMBERS
                && Lists.all(fields, field -> field.name().matches("[a-z_][a-z_0-9]*"))) {
            return new StructType(fields);
        }
        Set<Type> types = Set.copyOf(Lists.map(fields, Field::type));
        return new MapType(
                PrimitiveType.STRING, types.size() == 1 ? types.iterator().next() : PrimitiveType.STRING);
    }
}
