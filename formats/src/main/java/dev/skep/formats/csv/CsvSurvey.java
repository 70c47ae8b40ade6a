package dev.skep.formats.csv;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What [CsvInference] has seen of one file, column by column. Unlike a table, which has one spelling of dates and
/// one NULL marker, an import can give each column its own, and can leave to a person what is ambiguous.
///
/// @param byPosition the properties under which each field of each row of data is read as it is written
/// @param titleLines those above the header or, without one, above the data
/// @param headerIsGuess whether the values do not show if the first row is a header
/// @param decimalComma null if some numbers could be read either way
/// @param totalLabel the first field of the last row, if that looks like a total; otherwise empty
public record CsvSurvey(
        Map<String, String> byPosition,
        int titleLines,
        boolean hasHeader,
        boolean headerIsGuess,
        @Nullable Boolean decimalComma,
        List<Column> columns,
        String totalLabel) {
    /// @param heading as the file has it; empty if it has none
    /// @param dateFormat empty for ISO 8601
    /// @param nullWords the texts such as N/A that stand among its values
    /// @param doubt why it is a STRING though it may hold numbers or dates; otherwise empty
    public record Column(
            String heading, String name, Type type, String dateFormat, Set<String> nullWords, String doubt) {}

    /// The ways to group digits that go with a decimal mark, the plainest first.
    public static List<String> thousandsMarks(char decimalMark) {
        return Lists.map(
                Lists.filter(NumberStyle.KNOWN, style -> style.decimalMark() == decimalMark),
                NumberStyle::thousandsMark);
    }
}
