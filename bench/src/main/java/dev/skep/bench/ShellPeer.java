package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.engine.Answer;
import dev.skep.core.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Hive or Spark SQL, run as a shell that prints rows, and on its standard error each statement's time and row count.
///
/// @param command takes the name of a script after it
record ShellPeer(String name, List<String> command, Map<String, String> environment, List<String> setup) {
    private static final Pattern TIME = Pattern.compile("Time taken: ([0-9.]+) seconds(?:, Fetched: ([0-9]+))?");

    static ShellPeer hive(String shell, List<String> declarations) {
        List<String> setup = List.of(
                "SET hive.query.results.cache.enabled=false",
                "SET hive.compute.query.using.stats=false",
                "SET hive.strict.checks.cartesian.product=false");
        List<String> temporary = Lists.map(declarations, sql -> sql.replaceFirst("CREATE", "CREATE TEMPORARY"));
        return new ShellPeer("Hive", List.of(shell, "-f"), Map.of(), Lists.concat(setup, temporary));
    }

    /// @param properties Spark's settings; with none it runs in one process
    static ShellPeer spark(List<String> views, Map<String, String> properties) {
        StringJoiner options = new StringJoiner("\n");
        properties.forEach((key, value) -> options.add("-D" + key + "=" + value));
        String run = Bench.PROJECT.resolve("peers/run").toString();
        return new ShellPeer("Spark SQL", List.of(run, "spark"), Map.of("PEER_OPTIONS", options.toString()), views);
    }

    /// Runs all rounds in one process. Its values are text, or numbers where they look like one.
    Timings time(List<List<BenchQuery>> rounds, TemporaryFolder work) throws IOException, InterruptedException {
        System.err.println(name + ", all rounds");
        List<String> queries =
                rounds.stream().flatMap(List::stream).map(BenchQuery::hiveSql).toList();
        Path script = Files.writeString(work.path().resolve("peer.sql"), DataSet.script(Lists.concat(setup, queries)));
        Path out = work.path().resolve("peer.out");
        Path log = work.path().resolve("peer.log");
        ProcessBuilder shell = new ProcessBuilder(Lists.concat(command, List.of(script.toString())));
        shell.environment().putAll(environment);
        int status = shell.redirectOutput(out.toFile())
                .redirectError(log.toFile())
                .start()
                .waitFor();
        List<MatchResult> times = TIME.matcher(Files.readString(log)).results().toList();
        if (status != 0 || times.size() < queries.size()) {
            throw new IOException(name + " failed, or did not print its times:\n" + Files.readString(log));
        }
        Iterator<MatchResult> time =
                times.subList(times.size() - queries.size(), times.size()).iterator();
        Iterator<String> lines = Files.readAllLines(out).iterator();
        return new Timings(name, Lists.map(rounds, round -> Lists.map(round, _ -> answer(time.next(), lines))));
    }

    private static Answer answer(MatchResult time, Iterator<String> lines) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int left = time.group(2) == null ? 0 : Integer.parseInt(time.group(2)); left > 0; left--) {
            List<@Nullable Object> row = new ArrayList<>();
            for (String field : lines.next().split("\t", -1)) {
                row.add(AnswerCheck.parse(field));
            }
            rows.add(row);
        }
        return new Answer.Delivered((long) (Double.parseDouble(time.group(1)) * 1e9), rows);
    }
}
