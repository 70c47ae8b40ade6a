package dev.skep.session.sqltest;

import dev.skep.core.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// A file of statements with their expected answers. `docs/testing.md` describes the format.
///
/// @param ending the comments after the last record
record SqlFile(List<Entry> entries, String ending) {
    private static final Set<String> HEADERS = Set.of("statement ok", "statement error", "query", "query rowsort");
    private static final String DIVIDER = "----";
    private static final String EMPTY_ROW = "<empty>";

    /// @param before the comments and blank lines above it
    /// @param expected a query's rows, or texts that an error or the statement's messages must contain
    record Entry(int line, String before, String header, String sql, List<String> expected) {
        Entry expecting(List<String> changed) {
            return new Entry(line, before, header, sql, changed);
        }

        boolean isQuery() {
            return header.startsWith("query");
        }
    }

    static SqlFile read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<Entry> entries = new ArrayList<>();
        StringBuilder before = new StringBuilder();
        int at = 0;
        while (at < lines.size()) {
            String header = lines.get(at++);
            if (header.isBlank() || header.startsWith("#")) {
                before.append(header).append('\n');
                continue;
            }
            int start = at;
            while (at < lines.size() && !lines.get(at).isBlank()) {
                at++;
            }
            List<String> body = lines.subList(start, at);
            int divider = body.contains(DIVIDER) ? body.indexOf(DIVIDER) : body.size();
            if (!HEADERS.contains(header) || divider == 0) {
                throw new IllegalArgumentException(file + ":" + start + ": malformed record");
            }
            List<String> expected = body.subList(Math.min(divider + 1, body.size()), body.size());
            entries.add(new Entry(
                    start,
                    before.toString(),
                    header,
                    String.join("\n", body.subList(0, divider)),
                    Lists.map(expected, row -> row.equals(EMPTY_ROW) ? "" : trim(row))));
            before.setLength(0);
        }
        return new SqlFile(entries, before.toString());
    }

    void write(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Entry entry : entries) {
            text.append(entry.before)
                    .append(entry.header)
                    .append('\n')
                    .append(entry.sql)
                    .append('\n');
            if (entry.isQuery() || !entry.expected.isEmpty()) {
                text.append(DIVIDER).append('\n');
            }
            entry.expected.forEach(
                    row -> text.append(row.isEmpty() ? EMPTY_ROW : row).append('\n'));
        }
        Files.writeString(file, text.append(ending));
    }

    /// Whether a comment line consists of `directive`.
    boolean says(String directive) {
        return entries.stream().anyMatch(entry -> entry.before.contains("# " + directive + "\n"));
    }

    /// Without the padding at the end of each field and of the row.
    static String trim(String row) {
        return row.replaceAll(" +(\t|$)", "$1").replaceAll("\t+$", "");
    }
}
