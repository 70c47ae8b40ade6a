package dev.skep.session.run;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.pipeline.Page;
import dev.skep.session.Outcome;
import dev.skep.session.ResultListener;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Passes a statement's result to its listener, and counts the rows.
public final class Results {
    private final ResultListener listener;
    private boolean started;
    private long rows;

    Results(ResultListener listener) {
        this.listener = listener;
    }

    public void start(List<Field> columns) {
        started = true;
        listener.columns(columns);
    }

    public void add(Batch batch) {
        rows += batch.size();
        listener.rows(batch);
    }

    /// A whole result of text columns.
    public void table(List<String> headings, List<? extends List<? extends @Nullable String>> textRows) {
        values(Lists.map(headings, heading -> new Field(heading, PrimitiveType.STRING)), textRows);
    }

    /// A whole result of a few rows, as the objects that [Values] uses.
    public void values(List<Field> fields, List<? extends List<?>> valueRows) {
        start(fields);
        pages(fields, valueRows).forEach(page -> add(page.toBatch(Scratch.HEAP)));
    }

    /// @param valueRows as the objects that [Values] uses
    public static List<Page> pages(List<Field> fields, List<? extends List<?>> valueRows) {
        List<Page> pages = new ArrayList<>();
        for (int from = 0; from < valueRows.size(); from += Batch.MAX_ROWS) {
            List<? extends List<?>> slice = valueRows.subList(from, Math.min(valueRows.size(), from + Batch.MAX_ROWS));
            Vector[] columns = new Vector[fields.size()];
            for (int i = 0; i < columns.length; i++) {
                VectorBuilder builder = VectorBuilder.of(fields.get(i).type());
                for (List<?> row : slice) {
                    Values.append(fields.get(i).type(), builder, row.get(i));
                }
                columns[i] = builder.build();
            }
            pages.add(new Page(slice.size(), columns));
        }
        return pages;
    }

    /// A whole result of one text column.
    public void list(String heading, Collection<String> values) {
        table(List.of(heading), Lists.map(values, List::of));
    }

    /// A whole result with a row for each line of `text`.
    public void lines(String heading, String text) {
        list(heading, text.lines().toList());
    }

    public void countWritten(long written) {
        rows += written;
    }

    public Outcome outcome() {
        return new Outcome(started, rows);
    }
}
