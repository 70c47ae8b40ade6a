package dev.skep.web.results;

import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.web.http.Problems;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/// A result as a spreadsheet. No cell is a formula, and a value that Excel would change is written as text.
final class XlsxDownload {
    /// A sheet has one more, for the headings.
    static final int MOST_ROWS = Worksheet.MAX_ROWS - 1;

    private static final int LONGEST_CELL = 32_767;
    private static final int EXACT_DIGITS = 15;

    /// Excel counts a 29 February 1900, so it shows earlier days wrongly.
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    private static final int LAST_YEAR = 9999;

    /// What XML cannot hold or would change, and what would be read as the escape of such a character.
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

    private XlsxDownload() {}

    static void check(KeptResult result) throws IOException {
        Batches rows = result.batches();
        if (result.total() > MOST_ROWS) {
            throw refusal("A sheet holds " + MOST_ROWS + " rows under its headings, and the result has more");
        }
        if (rows.columns().size() > Worksheet.MAX_COLS) {
            throw refusal("A sheet holds " + Worksheet.MAX_COLS + " columns, and the result has more");
        }
        Cells cells = new Cells(rows.zone());
        rows.forEach((vectors, size) -> {
            for (int i = 0; i < vectors.length; i++) {
                Field column = rows.columns().get(i);
                for (int row = 0;
                        row < size && (vectors[i] instanceof BytesVector || Types.isNested(column.type()));
                        row++) {
                    if (cells.text(column.type(), vectors[i], row) instanceof String text
                            && text.length() > LONGEST_CELL) {
                        throw refusal("A cell holds " + LONGEST_CELL + " characters, and a value of " + column.name()
                                + " has " + text.length());
                    }
                }
            }
        });
    }

    static void write(Batches rows, OutputStream out) throws IOException {
        // Not closed after a failure, which would complete the file.
        Workbook book = new Workbook(out, "Skep", "1.0");
        book.setCompressionLevel(1);
        Worksheet sheet = book.newWorksheet("Result");
        sheet.freezePane(0, 1);
        List<Field> columns = rows.columns();
        for (int i = 0; i < columns.size(); i++) {
            writeText(sheet, 0, i, columns.get(i).name());
            sheet.style(0, i).bold().set();
            // Widths are written before the rows.
            sheet.width(
                    i,
                    Math.clamp(
                            columns.get(i).name().length() + 2,
                            Types.isNumeric(columns.get(i).type()) ? 17 : 24,
                            60));
        }
        Cells cells = new Cells(rows.zone());
        int[] line = {0};
        rows.forEach((vectors, size) -> {
            for (int row = 0; row < size; row++) {
                line[0]++;
                for (int i = 0; i < vectors.length; i++) {
                    Type type = columns.get(i).type();
                    if (cells.text(type, vectors[i], row) instanceof String text
                            && !writeTyped(sheet, line[0], i, type, vectors[i], row, text)) {
                        writeText(sheet, line[0], i, text);
                    }
                }
            }
            sheet.flush();
        });
        sheet.finish();
        book.finish();
    }

    /// False if the value is text, or must be to stay exact.
    private static boolean writeTyped(
            Worksheet sheet, int line, int column, Type type, FlatVector vector, int row, String text) {
        if (Types.isNumeric(type)) {
            boolean real = vector instanceof DoubleVector;
            if (real
                    ? !Double.isFinite(Double.parseDouble(text))
                    : new BigDecimal(text).stripTrailingZeros().precision() > EXACT_DIGITS) {
                return false;
            }
            sheet.value(line, column, new BigDecimal(text));
            return true;
        }
        boolean simple = type == PrimitiveType.BOOLEAN || type == PrimitiveType.DATE || type == PrimitiveType.TIMESTAMP;
        switch (simple ? Values.get(type, vector, row) : null) {
            case Boolean flag -> sheet.value(line, column, flag);
            case LocalDate day
            when isShown(day) -> {
                sheet.value(line, column, day);
                sheet.style(line, column).format("yyyy-mm-dd").set();
            }
            case LocalDateTime time
            when isShown(time.toLocalDate()) && time.equals(time.truncatedTo(ChronoUnit.MILLIS)) -> {
                sheet.value(line, column, time);
                sheet.style(line, column)
                        .format(
                                time.equals(time.truncatedTo(ChronoUnit.SECONDS))
                                        ? "yyyy-mm-dd hh:mm:ss"
                                        : "yyyy-mm-dd hh:mm:ss.000")
                        .set();
            }
            case null, default -> {
                return false;
            }
        }
        return true;
    }

    private static boolean isShown(LocalDate day) {
        return !day.isBefore(FIRST_DAY) && day.getYear() <= LAST_YEAR;
    }

    /// Inline, since shared strings would all be held until the end.
    private static void writeText(Worksheet sheet, int line, int column, String text) {
        String escaped = NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(found -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(found.group().charAt(0)) + "_");
        if (escaped.strip().length() == escaped.length()) {
            sheet.inlineString(line, column, escaped);
        } else {
            // Only in this form does the library ask for blanks at the ends to be kept.
            sheet.inlineString(
                    line, column, RichText.builder().run(escaped).end().build());
        }
    }

    private static SkepException refusal(String problem) {
        return Problems.tooLarge(problem, "Download it as CSV or Parquet instead.");
    }
}
