package dev.skep.formats.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How a table's files spell numbers and times.
///
/// @param thousandsMark empty if digits are not grouped
/// @param dateFormat a `DateTimeFormatter` pattern, or empty
/// @param loose whether to take what programs other than Hive write: blanks around a value, a date as a TIMESTAMP,
///     a zone after a time, `1`, `0`, `yes` and `no` as booleans
/// @param dropsFractions whether 1.5 is the integer 1, as in Hive
public record Notation(
        char decimalMark,
        String thousandsMark,
        String dateFormat,
        String timestampFormats,
        boolean loose,
        boolean dropsFractions) {
    public static final String TIMESTAMP_FORMATS = "timestamp.formats";

    public static Notation ofHive(String timestampFormats) {
        return new Notation('.', "", "", timestampFormats, false, true);
    }

    /// Fails if a pattern is not valid.
    public Notation checked() {
        var _ = times();
        return this;
    }

    @Nullable
    TimestampFormats times() {
        List<String> all = new ArrayList<>();
        if (!timestampFormats.isEmpty()) {
            all.add(timestampFormats);
        }
        if (!dateFormat.isEmpty()) {
            String date = dateFormat.replace(",", "\\,");
            all.addAll(List.of(date, date + " H:mm[:ss[.S]]", date + " h:mm[:ss] a"));
        }
        return all.isEmpty() ? null : new TimestampFormats(String.join(",", all));
    }
}
