package dev.skep.bench;

import dev.skep.bench.engine.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench startup`.
@Command(
        name = "startup",
        description = "Times a whole process that groups a table of six rows.",
        showDefaultValues = true)
final class Startup implements Callable<Integer> {
    private static final String TABLE = "skep_bench_startup";
    private static final String SETUP = "CREATE TABLE " + TABLE + " (hive STRING, jars INT); INSERT INTO " + TABLE
            + " VALUES ('north', 3), ('south', 5), ('north', 4), ('east', 1), ('south', 2), ('north', 6)";
    private static final String QUERY = "SELECT hive, sum(jars) FROM " + TABLE + " GROUP BY hive";
    private static final List<String> ANSWER = List.of("east\t1", "north\t13", "south\t7");

    @Option(
            names = "--hive",
            paramLabel = "COMMAND",
            description = "Hive's shell, to time beside Skep's. It makes and drops a table called " + TABLE + ".")
    private @Nullable String hive;

    @Option(names = "--runs", description = "Runs of each shell, of which the median counts.")
    private int runs = 5;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs must be above 0");
        }
        try (TemporaryFolder work = TemporaryFolder.create()) {
            double skep = time(sql -> Launcher.command(work.path().resolve("home"), "skep", "-e", sql), work.path());
            System.out.printf(Locale.ROOT, "Skep  %6.3f s%n", skep);
            if (hive instanceof String shell) {
                double theirs = time(sql -> new ProcessBuilder(shell, "-e", sql), work.path());
                System.out.printf(Locale.ROOT, "Hive  %6.3f s%nratio %6.1fx%n", theirs, theirs / skep);
            }
        }
        return 0;
    }

    private double time(Function<String, ProcessBuilder> shell, Path work) throws IOException, InterruptedException {
        run(shell, SETUP, work);
        try {
            double[] seconds = new double[runs];
            for (int i = 0; i < runs; i++) {
                long start = System.nanoTime();
                List<String> rows = run(shell, QUERY, work);
                seconds[i] = (System.nanoTime() - start) / 1e9;
                if (!rows.stream().sorted().toList().equals(ANSWER)) {
                    throw new IOException("A shell answered " + rows + ", not " + ANSWER);
                }
            }
            return Timings.median(seconds);
        } finally {
            run(shell, "DROP TABLE " + TABLE + " PURGE", work);
        }
    }

    private static List<String> run(Function<String, ProcessBuilder> shell, String sql, Path work)
            throws IOException, InterruptedException {
        Path out = work.resolve("stdout");
        Path err = work.resolve("stderr");
        ProcessBuilder command = shell.apply(sql).redirectOutput(out.toFile()).redirectError(err.toFile());

        if (command.start().waitFor() != 0) {
            throw new IOException(command.command().getFirst() + " failed on " + sql + "\n" + Files.readString(err));
        }
        return Files.readAllLines(out);
    }
}
