package dev.skep.session.metadata;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.TypeParser;
import dev.skep.session.Cursor;
import dev.skep.session.run.Results;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A small result that is put together from Java objects.
public final class Listing {
    private final List<Field> columns;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    /// @param heading names with spaces between; a column is a string unless a colon and another type follow its name
    public Listing(String heading) {
        columns = fields(heading);
    }

    static List<Field> fields(String heading) {
        List<Field> columns = new ArrayList<>();
        for (String column : heading.strip().split("\\s+", -1)) {
            int colon = column.indexOf(':');
            columns.add(
                    colon < 0
                            ? new Field(column, PrimitiveType.STRING)
                            : new Field(column.substring(0, colon), TypeParser.parse(column.substring(colon + 1))));
        }
        return columns;
    }

    /// Columns past the last value are NULL. Values past the last column are left out.
    public Listing add(@Nullable Object... values) {
        List<@Nullable Object> row = Arrays.asList(Arrays.copyOf(values, columns.size()));
        row.replaceAll(value -> value instanceof Integer number ? (Object) number.longValue() : value);
        rows.add(row);
        return this;
    }

    /// Sorts by a text column, and keeps the order of equal rows.
    Listing sortedBy(int column) {
        rows.sort(Comparator.comparing(row -> String.valueOf(row.get(column))));
        return this;
    }

    public Cursor cursor() {
        return Cursor.over(columns, Results.pages(columns, rows));
    }
}
