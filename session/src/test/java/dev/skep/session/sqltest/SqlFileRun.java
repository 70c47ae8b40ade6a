package dev.skep.session.sqltest;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Parameters;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.TextResult;
import dev.skep.session.sqltest.SqlFile.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/// Runs the records of one file in a warehouse of their own.
final class SqlFileRun {
    /// Sums of doubles depend on their order, so numbers this long need only be close.
    private static final Pattern LONG_NUMBER = Pattern.compile("-?\\d+\\.\\d{11,}(E-?\\d+)?");

    private final Path file;
    private final Path folder;
    private final Session session;

    private SqlFileRun(Path file, Path folder, Session session) {
        this.file = file;
        this.folder = folder;
        this.session = session;
    }

    /// Returns what is wrong, record by record.
    ///
    /// @param fill whether to write the actual answers into the file in place of wrong ones
    static List<String> run(Path file, Path folder, Map<String, String> settings, boolean fill) throws IOException {
        SqlFile script = SqlFile.read(file);
        List<String> faults = new ArrayList<>();
        List<Entry> answered = new ArrayList<>();
        try (Skep skep = Skep.open(
                        folder.resolve("home"), Parameters.with(settings, Map.of(Environment.TIME_ZONE.key(), "UTC")));
                Session session = skep.openSession("tester")) {
            SqlFileRun run = new SqlFileRun(file, folder, session);
            for (Entry entry : script.entries()) {
                answered.add(run.check(
                        entry,
                        fill,
                        fault -> faults.add(file + ":" + entry.line() + "\n" + entry.sql() + "\n" + fault)));
            }
        }
        if (fill) {
            new SqlFile(answered, script.ending()).write(file);
        }
        return faults;
    }

    /// Returns the entry as it should be written back.
    private Entry check(Entry entry, boolean fill, Consumer<String> faults) {
        boolean expectsError = entry.header().equals("statement error");
        TextResult result = new TextResult(session.zone());
        try {
            session.execute(entry.sql().replace("${TMP}", folder.toString()).replace("${DATA}", dataFolder()), result);
        } catch (SkepException e) {
            if (!expectsError || e.code() == ErrorCode.INTERNAL) {
                faults.accept("failed: " + e.headline()
                        + (e.getCause() == null
                                ? ""
                                : " "
                                        + Arrays.stream(e.getCause().getStackTrace())
                                                .limit(5)
                                                .toList()));
                return entry;
            }
            List<String> missing = missing(entry, e.headline() + "\n" + e.hint());
            if (fill && (entry.expected().isEmpty() || !missing.isEmpty())) {
                return entry.expecting(portable(e.getMessage())
                        .lines()
                        .filter(line -> !line.isBlank())
                        .toList());
            }
            missing.forEach(text -> faults.accept(
                    "expected the error to say: " + text + "\nbut it is: " + e.headline() + "\n" + e.hint()));
            return entry;
        }
        if (expectsError) {
            faults.accept("succeeded, but an error was expected");
        } else if (!entry.isQuery()) {
            missing(entry, String.join("\n", result.messages()))
                    .forEach(text -> faults.accept("expected a message: " + text + "\nbut got: " + result.messages()));
        } else {
            List<String> actual = inOrder(
                    entry,
                    result.lines().stream()
                            .takeWhile(row -> !(hidesStages(entry) && row.isEmpty()))
                            .map(row -> SqlFile.trim(portable(row)))
                            .toList());
            List<String> expected = inOrder(entry, entry.expected());
            if (!Lists.map(actual, SqlFileRun::rounded).equals(Lists.map(expected, SqlFileRun::rounded))) {
                if (fill) {
                    return entry.expecting(actual);
                }
                faults.accept("expected:\n" + String.join("\n", expected) + "\nbut got:\n" + String.join("\n", actual));
            }
        }
        return entry;
    }

    /// On a cluster, `EXPLAIN` adds the stages after a blank line.
    private static boolean hidesStages(Entry entry) {
        return entry.sql().startsWith("EXPLAIN")
                && !entry.expected().contains("")
                && !Lists.any(entry.expected(), row -> row.startsWith("Stage "));
    }

    private List<String> missing(Entry entry, String text) {
        return Lists.filter(entry.expected(), wanted -> !portable(text).contains(wanted));
    }

    /// Without what differs from run to run: this run's folder, and the times that the catalog keeps.
    private String portable(String text) {
        return text.replace(folder.toString(), "${TMP}")
                .replace(dataFolder(), "${DATA}")
                .replaceAll("(?i)(time['=:\\s]+)(\\d{10,13}|\\w{3} \\w{3} \\d\\d [\\d:]{8} \\S+ \\d{4})", "$1<time>");
    }

    private String dataFolder() {
        return file.toAbsolutePath().resolveSibling("data").toString();
    }

    private static List<String> inOrder(Entry entry, List<String> rows) {
        return entry.header().endsWith("rowsort") ? rows.stream().sorted().toList() : rows;
    }

    private static String rounded(String row) {
        return LONG_NUMBER.matcher(row).replaceAll(number -> {
            double value = Double.parseDouble(number.group());
            return Double.toString(value).equals(number.group())
                    ? String.format(Locale.ROOT, "%.10e", value)
                    : number.group();
        });
    }
}
