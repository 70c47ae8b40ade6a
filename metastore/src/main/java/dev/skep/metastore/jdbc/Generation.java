package dev.skep.metastore.jdbc;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// One state of the database, between two write transactions, with the answers that queries have had in it.
/// Thread-safe.
final class Generation {
    /// Longer answers are lists of partitions, which the catalog keeps in a more useful form.
    private static final int MOST_ROWS_OF_AN_ANSWER = 5_000;

    private static final int MOST_ROWS = 50_000;

    private record Question(String query, List<@Nullable Object> arguments) {
        // A record's own methods cost milliseconds to link.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Question that && query.equals(that.query) && arguments.equals(that.arguments);
        }

        @Override
        public int hashCode() {
            return 31 * query.hashCode() + arguments.hashCode();
        }
    }

    /// The next id to be given out, which every write transaction raises.
    final long number;

    private final Map<Question, List<Row>> answers = new ConcurrentHashMap<>();
    private final AtomicInteger weight = new AtomicInteger();

    Generation(long number) {
        this.number = number;
    }

    @Nullable
    List<Row> answer(String query, @Nullable Object[] arguments) {
        return answers.get(new Question(query, Arrays.asList(arguments)));
    }

    void remember(String query, @Nullable Object[] arguments, List<Row> rows) {
        if (rows.size() > MOST_ROWS_OF_AN_ANSWER) {
            return;
        }
        if (weight.addAndGet(1 + arguments.length + rows.size()) > MOST_ROWS) {
            weight.set(0);
            answers.clear();
        }
        answers.put(new Question(query, Arrays.asList(arguments.clone())), rows);
    }
}
