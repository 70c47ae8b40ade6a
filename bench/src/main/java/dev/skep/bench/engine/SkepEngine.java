package dev.skep.bench.engine;

import dev.skep.core.type.Field;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.session.ResultListener;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Skep through its Java API.
final class SkepEngine implements Engine {
    private final Session session;

    SkepEngine(Path home, Map<String, String> settings) {
        this.session = Skep.open(home, settings).openSession();
    }

    @Override
    public List<List<@Nullable Object>> run(String sql) {
        Collector collector = new Collector();
        session.execute(sql, collector);
        return collector.rows;
    }

    private static final class Collector implements ResultListener {
        private final List<List<@Nullable Object>> rows = new ArrayList<>();
        private List<Field> columns = List.of();

        @Override
        public void columns(List<Field> fields) {
            columns = fields;
        }

        @Override
        public void rows(Batch batch) {
            for (int row = 0; row < batch.size(); row++) {
                List<@Nullable Object> values = new ArrayList<>(columns.size());
                for (int i = 0; i < columns.size(); i++) {
                    values.add(Values.get(columns.get(i).type(), batch.column(i), row));
                }
                rows.add(values);
            }
        }
    }
}
