package dev.skep.bench.width;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// One run of a [Feature], by one route and at one size.
///
/// In its statements, `{t}` is a name and `{folder}` a local folder that no other run uses. `{source}` is a table of
/// as many [Readings] as the size says, and `{columns}` declares their columns.
final class Trial {
    /// Ends a run that Hive would need many minutes for.
    static final class Abandoned extends IOException {
        private static final long serialVersionUID = 1;
    }

    private final Trials shared;
    private final Route route;
    private final int size;
    private final Path folder;
    private final Times times;

    /// @param folder its name is fit for a table
    Trial(Trials shared, Route route, Path folder, Times times) {
        this.shared = shared;
        this.route = route;
        this.size = times.size();
        this.folder = folder;
        this.times = times;
    }

    int size() {
        return size;
    }

    Path folder() {
        return folder;
    }

    Readings readings() {
        return shared.readings;
    }

    boolean isDuckDb() {
        return route == Route.DUCKDB;
    }

    /// The one of two spellings that this engine takes.
    String either(String hiveQl, String duckDb) {
        return isDuckDb() ? duckDb : hiveQl;
    }

    /// A script for each number below the size.
    List<String> each(IntFunction<String> script) {
        return IntStream.range(0, size).mapToObj(script).toList();
    }

    void abandonHiveAbove(int largest) throws Abandoned {
        if (route == Route.HIVE && size > largest) {
            throw new Abandoned();
        }
    }

    Tally run(String... scripts) throws IOException, InterruptedException {
        return shared.clients.get(route).run(expand(List.of(scripts)));
    }

    /// Runs scripts that make what all runs on this engine can share, unless that is done.
    void once(String name, List<String> scripts) throws IOException, InterruptedException {
        if (shared.isFirst((route.isPeer() ? route + " " : "Skep ") + name)) {
            run(scripts.toArray(String[]::new));
        }
    }

    Tally time(String step, String script) throws IOException, InterruptedException {
        return time(step, List.of(script));
    }

    /// Hive is stopped between two scripts, once it has taken twice as long as Skep's slowest route and 8 seconds.
    Tally time(String step, List<String> scripts) throws IOException, InterruptedException {
        Client client = shared.clients.get(route);
        List<String> expanded = expand(scripts);
        double patience = Math.max(8, 2 * times.slowestOfSkep(step));
        Tally all = Tally.NONE;
        long start = System.nanoTime();
        if (route == Route.HIVE) {
            for (String script : expanded) {
                if (secondsSince(start) > patience) {
                    times.add(step, route, new Times.Time(secondsSince(start), false));
                    throw new Abandoned();
                }
                all = all.plus(client.run(List.of(script)));
            }
        } else {
            all = client.run(expanded);
        }
        times.add(step, route, new Times.Time(secondsSince(start), true));
        return all;
    }

    /// The right answer to a query of `{source}`.
    Tally answer(String query) throws IOException {
        return shared.readings.answer(query, size);
    }

    Tally checksum() throws IOException {
        return answer(Readings.CHECKSUM + "{source}");
    }

    void prepareSource() throws IOException, InterruptedException {
        prepareSource(size);
    }

    /// Returns the name of a table of readings. It has been read once, so it is in memory if the engine keeps it there.
    String prepareSource(int rows) throws IOException, InterruptedException {
        String table = "readings_" + rows;
        Path files = shared.readings.parquet(rows);
        once(
                table,
                List.of(either(
                        "CREATE EXTERNAL TABLE " + table + " ({columns}) STORED AS PARQUET LOCATION 'file://" + files
                                + "'",
                        "CREATE TABLE " + table + " AS FROM read_parquet('" + files + "/*')")));
        if (route != Route.HIVE && shared.isFirst(route + " has read " + table)) {
            run(Readings.CHECKSUM + table).expect(shared.readings.answer(Readings.CHECKSUM + "{source}", rows));
        }
        return table;
    }

    void drop(String... tables) throws IOException, InterruptedException {
        for (String table : tables) {
            run("DROP TABLE " + table + either(" PURGE", ""));
        }
    }

    private static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    private List<String> expand(List<String> scripts) {
        return scripts.stream()
                .map(script -> script.replace("{t}", folder.getFileName().toString())
                        .replace("{folder}", folder.toString())
                        .replace("{source}", "readings_" + size)
                        .replace("{columns}", Readings.COLUMNS))
                .toList();
    }
}
