package dev.skep.bench;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.session.ResultListener;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Keeps Skep's rows as its shell prints them.
final class Printer implements ResultListener {
    private final ValueFormatter formatter = new ValueFormatter(ZoneOffset.UTC);
    private final List<String> lines = new ArrayList<>();
    private List<Field> columns = List.of();

    static List<String> run(Path home, List<String> statements) {
        Printer printer = new Printer();
        try (Skep skep = Skep.open(home, Map.of("hive.local.time.zone", "UTC"));
                Session session = skep.openSession()) {
            statements.forEach(statement -> session.execute(statement, printer));
        }
        return printer.lines;
    }

    static List<String> run(Session session, String statement) {
        Printer printer = new Printer();
        session.execute(statement, printer);
        return printer.lines;
    }

    @Override
    public void columns(List<Field> fields) {
        columns = fields;
    }

    @Override
    public void rows(Batch batch) {
        IntStream.range(0, batch.size()).forEach(row -> lines.add(line(batch, row)));
    }

    private String line(Batch batch, int row) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    Type type = columns.get(i).type();
                    return formatter.format(type, Values.get(type, batch.column(i), row));
                })
                .collect(Collectors.joining("\t"));
    }
}
