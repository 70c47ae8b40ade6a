package dev.skep.formats.csv;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.InputFile;
import dev.skep.formats.inference.ColumnNames;
import dev.skep.formats.text.Framing;
import dev.skep.formats.text.LineReader;
import dev.skep.formats.text.Slice;
import dev.skep.formats.text.TextFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Which field of a file's rows each column is.
///
/// @param fields for each column its field, or -1
/// @param width how many fields a row has
/// @param lines those before the first row of data
/// @param end no row of data starts before this offset
/// @param unused the names in the header that are no column's
record Header(Quoting quoting, List<Integer> fields, int width, int lines, long end, List<String> unused) {
    static Header of(CsvFormat format, TextFile whole, InputFile file, List<Field> columns) {
        Header byPosition = new Header(
                format.quoting(),
                IntStream.range(0, columns.size()).boxed().toList(),
                columns.size(),
                format.framing().headerLines(),
                0,
                List.of());
        if (!format.hasHeader()) {
            return byPosition;
        }
        Slice start = whole.whole(file, 0);
        Opening opening = new Opening(start, false);
        Header best = search(format, opening, columns);
        if (best != null) {
            return best;
        }
        if (byPosition.lines > 0 || opening.firstLine().isEmpty()) {
            return byPosition;
        }
        // Bytes of another encoding are the likelier cause.
        var _ = new Opening(whole.whole(file, 0), start.isBrought());
        throw new SkepException(
                ErrorCode.BAD_FILE,
                "No header in " + file.name() + " names the table's columns; it begins '"
                        + LineReader.shorten(opening.firstLine()) + "'",
                "If it has no header, set TBLPROPERTIES ('" + CsvFormat.HEADER + "'='false'). To skip one and take the"
                        + " fields in order, set ('" + Framing.HEADER_LINES + "'='1'). The property "
                        + CsvFormat.SEPARATOR
                        + " states the separator.");
    }

    /// The first row that names the most columns. Rows above it are a title.
    private static @Nullable Header search(CsvFormat format, Opening opening, List<Field> columns) {
        Header best = null;
        int most = 0;
        for (Quoting quoting : format.candidates()) {
            List<Opening.Row> rows = opening.rows(
                    quoting, row -> match(format, quoting, row, columns).isCertain());
            for (int i = 0; i < rows.size(); i++) {
                Header header = match(format, quoting, rows.get(i), columns);
                int found = header.found();
                // Further down, a value may happen to equal a column's name.
                boolean convincing = i == 0
                        || 2 * found > Math.min(columns.size(), rows.get(i).filled());
                if (header.isCertain()) {
                    return header;
                }
                if (found > most && convincing) {
                    best = header;
                    most = found;
                }
            }
        }
        return best;
    }

    private static Header match(CsvFormat format, Quoting quoting, Opening.Row row, List<Field> columns) {
        List<String> simple = ColumnNames.of(row.cells());
        Map<String, Integer> fieldOfName = new HashMap<>();
        for (int i = 0; i < simple.size(); i++) {
            fieldOfName.putIfAbsent(row.cells().get(i).toLowerCase(Locale.ROOT), i);
        }
        for (int i = 0; i < simple.size(); i++) {
            fieldOfName.putIfAbsent(simple.get(i), i);
        }
        Integer[] fields = new Integer[columns.size()];
        Arrays.fill(fields, -1);
        List<String> unused = new ArrayList<>(row.cells());
        Set<Integer> taken = new HashSet<>();
        List<Function<String, List<String>>> spellings = List.of(
                name -> List.of(name.toLowerCase(Locale.ROOT)),
                name -> List.of(ColumnNames.simplify(name)),
                name -> format.formerNames().getOrDefault(name, List.of()));
        for (Function<String, List<String>> spelling : spellings) {
            for (int column = 0; column < fields.length; column++) {
                for (String name :
                        fields[column] < 0 ? spelling.apply(columns.get(column).name()) : List.<String>of()) {
                    Integer field = fieldOfName.get(name);
                    if (field != null && fields[column] < 0 && taken.add(field)) {
                        fields[column] = field;
                        unused.set(field, "");
                    }
                }
            }
        }
        unused.removeIf(String::isEmpty);
        return new Header(quoting, List.of(fields), simple.size(), row.linesBefore() + row.lines(), row.end(), unused);
    }

    private int found() {
        return Lists.filter(fields, field -> field >= 0).size();
    }

    /// One name alone may be a word of the title.
    private boolean isCertain() {
        return found() == fields.size() && (fields.size() > 1 || unused.isEmpty());
    }
}
