package dev.skep.web.results;

import dev.skep.core.Lists;
import dev.skep.core.text.ColumnText;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.session.Cursor;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Rows that are read once, a batch at a time.
///
/// @param zone in which instants are shown
/// @param next gives null after the last
public record Batches(List<Field> columns, ZoneId zone, Supplier<@Nullable Batch> next) {
    /// Waits for the first rows.
    public static Batches of(Cursor cursor) {
        return new Batches(cursor.columns(), cursor.zone(), cursor::next);
    }

    /// Takes the batches of a download.
    interface Taker {
        void take(FlatVector[] columns, int size) throws IOException;
    }

    void forEach(Taker taker) throws IOException {
        for (Batch batch = next.get(); batch != null; batch = next.get()) {
            taker.take(flat(batch), batch.size());
        }
    }

    /// The vectors of one of these batches, as text.
    ColumnText[] texts(FlatVector[] vectors) {
        ValueFormatter formatter = new ValueFormatter(zone);
        ColumnText[] texts = new ColumnText[vectors.length];
        Arrays.setAll(texts, i -> new ColumnText(formatter, columns.get(i).type(), vectors[i]));
        return texts;
    }

    static FlatVector[] flat(Batch batch) {
        FlatVector[] vectors = new FlatVector[batch.columnCount()];
        Arrays.setAll(vectors, batch::flat);
        return vectors;
    }

    /// The columns' names, with a number after each that would repeat an earlier one.
    List<String> distinctNames() {
        Set<String> taken = new HashSet<>();
        return Lists.map(columns, column -> {
            String name = column.name();
            for (int count = 2; !taken.add(name.toLowerCase(Locale.ROOT)); count++) {
                name = column.name() + "_" + count;
            }
            return name;
        });
    }
}
