package dev.skep.session;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/// Keeps a statement's rows as the shell prints them, and its messages.
public final class TextResult implements ResultListener {
    private final ValueFormatter formatter;
    private final StringBuilder text = new StringBuilder();
    private final List<String> messages = new CopyOnWriteArrayList<>();
    private List<Field> columns = List.of();

    public TextResult(ZoneId zone) {
        formatter = new ValueFormatter(zone);
    }

    /// Runs a statement and returns its rows.
    public static List<String> of(Session session, String statement) {
        TextResult result = new TextResult(session.zone());
        session.execute(statement, result);
        return result.lines();
    }

    public List<String> lines() {
        return text.toString().lines().toList();
    }

    public List<String> messages() {
        return messages;
    }

    @Override
    public void columns(List<Field> given) {
        columns = given;
    }

    @Override
    public void rows(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            for (int i = 0; i < columns.size(); i++) {
                Type type = columns.get(i).type();
                text.append(batch.column(i).isNull(row) ? "NULL" : formatter.format(type, batch.flat(i), row));
                text.append(i + 1 < columns.size() ? '\t' : '\n');
            }
        }
    }

    @Override
    public void message(String message) {
        messages.add(message);
    }
}
