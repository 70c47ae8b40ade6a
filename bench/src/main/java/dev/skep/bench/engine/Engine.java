package dev.skep.bench.engine;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An engine inside its worker process.
interface Engine {
    /// Runs a statement and fetches every value of its result.
    List<List<@Nullable Object>> run(String sql) throws SQLException;
}
