package dev.skep.bench.engine;

import dev.skep.core.error.SkepException;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The main class of an engine's process. It answers statements until the benchmark hangs up.
public final class Worker {
    private Worker() {}

    /// @param arguments the socket to connect to, and a folder for the engine's state
    public static void main(String[] arguments) throws IOException, SQLException {
        try (Link link = new Link(SocketChannel.open(UnixDomainSocketAddress.of(arguments[0])))) {
            Contender contender = link.receive(Contender.class);
            Engine engine = switch (contender.kind()) {
                case SKEP -> new SkepEngine(Path.of(arguments[1]), contender.settings());
                case DUCKDB -> new DuckDbEngine();
            };
            while (true) {
                link.send(answer(engine, link.receive(String.class)));
            }
        } catch (EOFException _) {
            System.exit(0);
        }
    }

    private static Answer answer(Engine engine, String sql) {
        try {
            long start = System.nanoTime();
            List<List<@Nullable Object>> rows = engine.run(sql);
            long nanos = System.nanoTime() - start;
            rows.forEach(row -> row.replaceAll(Worker::comparable));
            return new Answer.Delivered(nanos, rows);
        } catch (SQLException | SkepException e) {
            return new Answer.Failed(String.valueOf(e.getMessage()));
        }
    }

    private static @Nullable Object comparable(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Double real -> real;
            case Float real -> real.doubleValue();
            case Number exact -> new BigDecimal(exact.toString());
            default -> value.toString();
        };
    }
}
