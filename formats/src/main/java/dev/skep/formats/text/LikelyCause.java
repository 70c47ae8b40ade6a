package dev.skep.formats.text;

import static dev.skep.core.text.Plurals.counted;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.formats.Unparsed;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Guesses why a field did not parse, and what would mend it. Runs once for a column, so it can take its time.
public final class LikelyCause {
    private static final char[] OTHER_DELIMITERS = {',', '\t', '|', ';', '\1'};
    private static final Set<String> NULL_WORDS = Set.of("null", "nil", "none", "na", "n/a", "#n/a", "\\n", "-", "?");

    /// The line that holds the field.
    ///
    /// @param number from 1 if it is near the start of its file, otherwise 0
    record Line(String text, int fields, long number, boolean last) {}

    private LikelyCause() {}

    static String of(
            FieldParser.Failure failure, String column, Line line, List<Field> columns, Delimiters delimiters) {
        String text = LineReader.shorten(failure.text());
        char other = line.fields() < columns.size() ? otherDelimiter(line.text(), columns.size()) : 0;
        if (other != 0 && (byte) other != delimiters.separator(0)) {
            String found = Delimiters.show((byte) other);
            return "The table's delimiter is " + Delimiters.show(delimiters.separator(0))
                    + ", but the file seems to use " + found + ". " + set("SERDEPROPERTIES", "field.delim", found);
        }
        if (looksLikeNull(text)) {
            return nullMarker(text);
        }
        boolean wordy = text.matches("\"?[\\p{L}_#][^\"]*\"?");
        if (line.number() > 0 && (namesColumn(text, column) || (line.number() == 1 && wordy))) {
            return "The line looks like a header. "
                    + set("TBLPROPERTIES", "skip.header.line.count", "'" + line.number() + "'");
        }
        if (text.startsWith("\"") || text.endsWith("\"")) {
            return "A DELIMITED table does not know quotes; declare the table STORED AS CSV.";
        }
        if (line.last() && (text.matches("(?i).*total.*") || (wordy && line.fields() < columns.size()))) {
            return "The line looks like a footer. " + set("TBLPROPERTIES", "skip.footer.line.count", "'1'");
        }
        String width = line.fields() == columns.size()
                ? ""
                : "The line has " + counted(line.fields(), "field") + ", and the table "
                        + counted(columns.size(), "column") + ". ";
        return (width + spelling(failure.type(), text)).strip();
    }

    public static boolean looksLikeNull(String text) {
        return text.length() <= 4 && NULL_WORDS.contains(text.toLowerCase(Locale.ROOT));
    }

    public static String nullMarker(String text) {
        String marker = "'" + text.replace("\\", "\\\\") + "'";
        return "If it stands for NULL, say so. " + set("SERDEPROPERTIES", "serialization.null.format", marker);
    }

    /// The common delimiter that would give the line about a field for each column, or 0.
    static char otherDelimiter(String line, int columns) {
        char best = 0;
        long leastMiss = columns;
        for (char candidate : OTHER_DELIMITERS) {
            long fields =
                    1 + line.chars().filter(character -> character == candidate).count();
            if (fields > 1 && 2 * fields > columns && Math.abs(fields - columns) < leastMiss) {
                best = candidate;
                leastMiss = Math.abs(fields - columns);
            }
        }
        return best;
    }

    public static String spelling(Type type, String text) {
        if (type == PrimitiveType.DATE) {
            return "Dates are read as yyyy-MM-dd. For another spelling, declare the column STRING and convert it with"
                    + " CAST(... AS DATE FORMAT '...').";
        }
        if (type == PrimitiveType.TIMESTAMP) {
            return "Timestamps are read as yyyy-MM-dd HH:mm:ss. For another spelling, give its pattern. "
                    + set("SERDEPROPERTIES", "timestamp.formats", "'...'");
        }
        if (type == PrimitiveType.BOOLEAN) {
            return "Booleans are read as true and false, without blanks; SET hive.lazysimple.extended_boolean_literal=true adds T, F,"
                    + " 1 and 0.";
        }
        if (!Types.isNumeric(type) || text.chars().noneMatch(Character::isDigit)) {
            return "";
        }
        if (text.matches("[-+]?[0-9]*\\.?[0-9]*")) {
            return "The number is too large for " + type + "; give the column a wider type.";
        }
        if (text.strip().matches("[-+]?[0-9]*\\.?[0-9]*")) {
            return "An integer must have no blanks around it; declare the column STRING and CAST it.";
        }
        return text.matches("[^\\p{L}]*")
                ? "Numbers are read with a decimal point, and without thousands separators, currency or percent signs."
                : "";
    }

    private static boolean namesColumn(String text, String column) {
        return text.replaceAll("[^\\p{L}\\p{N}]", "").equalsIgnoreCase(column.replace("_", ""));
    }

    public static String set(String kind, String key, String literal) {
        return "To mend it: ALTER TABLE " + Unparsed.TABLE + " SET " + kind + " ('" + key + "'=" + literal + ");";
    }
}
