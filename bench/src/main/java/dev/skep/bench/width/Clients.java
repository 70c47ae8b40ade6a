package dev.skep.bench.width;

import dev.skep.bench.engine.Launcher;
import dev.skep.bench.engine.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/// Opens each route when it is first needed. Skep's all lead to one warehouse.
final class Clients implements AutoCloseable {
    private final Path work;
    private final Path home;
    private final @Nullable String hive;
    private final Map<Route, Client> open = new EnumMap<>(Route.class);
    private @Nullable ServerProcess server;

    /// @param hive Hive's shell
    Clients(Path work, @Nullable String hive) {
        this.work = work;
        this.home = work.resolve("home");
        this.hive = hive;
    }

    Client get(Route route) throws IOException, InterruptedException {
        Client client = open.get(route);
        if (client == null) {
            try {
                client = connect(route, work.resolve(route + ".log"));
            } catch (SQLException e) {
                throw new IOException(e.getMessage(), e);
            }
            open.put(route, client);
        }
        return client;
    }

    /// After a failure, which may have ended a shell or left a setting changed.
    void discard(Route route) throws IOException {
        Client client = open.remove(route);
        if (client != null) {
            client.close();
        }
    }

    private Client connect(Route route, Path log) throws IOException, InterruptedException, SQLException {
        return switch (route) {
            case SHELL ->
                new ShellClient(Launcher.command(home, "skep", "--hiveconf", "hive.cli.errors.ignore=true"), log);
            case BEELINE -> new ShellClient(beeline(server()), log);
            case JDBC -> new JdbcClient(server().connect());
            case EMBEDDED -> new JdbcClient(DriverManager.getConnection("jdbc:skep:" + home));
            case API -> new ApiClient(server());
            case HADOOP -> new HadoopClient(home, log);
            case DUCKDB -> {
                Properties streaming = new Properties();
                streaming.setProperty("jdbc_stream_results", "true");
                yield new JdbcClient(DriverManager.getConnection("jdbc:duckdb:" + work.resolve("duck.db"), streaming));
            }
            case HIVE -> new ShellClient(hive(), log);
        };
    }

    private ProcessBuilder beeline(ServerProcess to) {
        return Launcher.command(
                home,
                "beeline",
                "-u",
                to.jdbcUrl(),
                "-n",
                "admin",
                "-w",
                to.passwordFile().toString(),
                "--silent=true",
                "--showHeader=false",
                "--outputformat=tsv2");
    }

    private ProcessBuilder hive() {
        ProcessBuilder command = new ProcessBuilder(Objects.requireNonNull(hive));
        command.command().addAll(ServerProcess.HIVE_DOES_THE_WORK);
        // Skep's inserts do not gather these either.
        command.command().addAll(List.of("--hiveconf", "hive.stats.column.autogather=false"));
        command.environment().put("HIVE_STATE", work.resolve("hive").toString());
        return command.directory(work.toFile());
    }

    private ServerProcess server() throws IOException, InterruptedException {
        if (server == null) {
            server = ServerProcess.skep(work);
        }
        return server;
    }

    @Override
    public void close() throws IOException {
        for (Client client : open.values()) {
            client.close();
        }
        if (server != null) {
            server.close();
        }
    }
}
