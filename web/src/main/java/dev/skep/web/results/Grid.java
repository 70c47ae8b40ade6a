package dev.skep.web.results;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Some rows as the API shows them.
public record Grid(List<Heading> columns, List<List<@Nullable String>> rows) {
    /// About the most text in one answer.
    static final int MOST_BYTES = 8 << 20;

    /// A column.
    public record Heading(String name, String type) {}

    /// Up to `limit` rows, or fewer if they are very long.
    public static Grid first(Batches source, int limit) {
        Cells cells = new Cells(source.zone());
        List<List<@Nullable String>> rows = new ArrayList<>();
        long bytes = 0;
        while (rows.size() < limit && bytes < MOST_BYTES && source.next().get() instanceof Batch batch) {
            FlatVector[] vectors = Batches.flat(batch);
            for (int row = 0; row < batch.size() && rows.size() < limit && bytes < MOST_BYTES; row++) {
                rows.add(row(cells, source.columns(), vectors, row));
                for (String cell : rows.getLast()) {
                    bytes += cell == null ? 0 : cell.length();
                }
            }
        }
        return new Grid(headings(source.columns()), rows);
    }

    public static List<Heading> headings(List<Field> columns) {
        return Lists.map(
                columns, column -> new Heading(column.name(), column.type().toString()));
    }

    static List<@Nullable String> row(Cells cells, List<Field> columns, FlatVector[] vectors, int row) {
        List<@Nullable String> texts = new ArrayList<>(vectors.length);
        for (int i = 0; i < vectors.length; i++) {
            texts.add(cells.text(columns.get(i).type(), vectors[i], row));
        }
        return texts;
    }
}
