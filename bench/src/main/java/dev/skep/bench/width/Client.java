package dev.skep.bench.width;

import java.io.IOException;
import java.util.List;

/// An open connection by some [Route].
interface Client extends AutoCloseable {
    /// Parts the statements of a script.
    String THEN = ";\n";

    /// Runs the scripts in order, and takes in all that they return. A setting is only sure to last for its script.
    Tally run(List<String> scripts) throws IOException, InterruptedException;

    @Override
    void close() throws IOException;
}
