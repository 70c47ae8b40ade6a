package dev.skep.formats.csv;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.formats.InputFile;
import dev.skep.formats.inference.ColumnNames;
import dev.skep.formats.inference.Inference;
import dev.skep.formats.inference.TimeSpellings;
import dev.skep.formats.text.FieldIndex;
import dev.skep.formats.text.Framing;
import dev.skep.formats.text.LineBlocks;
import dev.skep.formats.text.LineReader;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/// Finds the separator, header, notation and column types of CSV files.
public final class CsvInference extends Inference {
    private static final List<String> DATE_FORMATS = List.of(
            "",
            "d/M/yyyy",
            "M/d/yyyy",
            "d.M.yyyy",
            "d-M-yyyy",
            "M-d-yyyy",
            "yyyy/M/d",
            "yyyy.M.d",
            "d-MMM-yyyy",
            "d MMM yyyy",
            "MMM d, yyyy");

    private final List<NumberStyle> styles;
    private final List<String> dateFormats;
    private final TimeSpellings times;
    private final SequencedMap<String, ColumnEvidence> columns = new LinkedHashMap<>();
    private final Set<String> unnamed = new HashSet<>();
    private boolean allQuoted = true;
    private boolean anyQuotedEmpty;
    private long paddedFields;
    private long unpaddedFields;
    private String lastLabel = "";

    // Of the latest file, for the survey.
    private List<String> lastHeadings = List.of();
    private int titleLines;
    private int linesBeforeData;
    private boolean headerIsGuess;

    public CsvInference(Map<String, String> stated, Environment environment) {
        super(stated, environment);
        Notation notation = CsvFormat.of(stated).notation();
        this.styles = isStated(CsvFormat.THOUSANDS_MARK)
                ? List.of(new NumberStyle(notation.decimalMark(), notation.thousandsMark()))
                : Lists.filter(
                        NumberStyle.KNOWN,
                        style -> !isStated(CsvFormat.DECIMAL_MARK) || style.decimalMark() == notation.decimalMark());
        this.dateFormats = isStated(CsvFormat.DATE_FORMAT) ? List.of(notation.dateFormat()) : DATE_FORMATS;
        this.times = new TimeSpellings(dateFormats, notation.timestampFormats(), options);
    }

    @Override
    protected void begin(InputFile first) {
        if (opening(CsvFormat.of(properties()), first).escapesQuotes()) {
            set("escape.delim", "\\");
        }
        FileLayout layout = layout(CsvFormat.of(properties()), first);
        set(CsvFormat.SEPARATOR, Character.toString(layout.quoting().separator()));
        if (layout.isEmpty()) {
            return;
        }
        boolean header = isStated(CsvFormat.HEADER)
                ? CsvFormat.of(properties()).hasHeader()
                : layout.provesHeader() || layout.allowsHeader();
        set(CsvFormat.HEADER, Boolean.toString(header));
        headerIsGuess = !isStated(CsvFormat.HEADER) && !layout.provesHeader();
        if (headerIsGuess) {
            remark("Line " + (layout.firstRow().linesBefore() + 1) + " was taken for "
                    + (header ? "a header" : "data, not for a header")
                    + ". If that is wrong, create the table again with TBLPROPERTIES ('" + CsvFormat.HEADER + "'='"
                    + !header + "').");
        }
        if (!header && layout.titleLinesWithoutHeader() > 0) {
            set(Framing.HEADER_LINES, Integer.toString(layout.titleLinesWithoutHeader()));
        }
    }

    @Override
    protected void sample(InputFile file) {
        CsvFormat format = CsvFormat.of(properties());
        FileLayout layout = layout(format, file);
        int skipped = format.framing().headerLines();
        List<String> headings = new ArrayList<>();
        titleLines = skipped;
        if (format.hasHeader() && !layout.isEmpty()) {
            titleLines += layout.firstRow().linesBefore();
            headings.addAll(layout.firstRow().cells());
            skipped += layout.firstRow().linesBefore() + layout.firstRow().lines();
        }
        lastHeadings = headings;
        linesBeforeData = skipped;
        List<ColumnEvidence> fields = evidenceOf(headings);
        Slice slice = format.open(file).whole(file, skipped);
        CsvRows rows = new CsvRows(format, format.quoting(), slice, true);
        try (LineBlocks lines = slice.lines()) {
            while (next(lines)) {
                rows.startBlock();
                int width = IntStream.range(0, rows.index().rowCount())
                        .map(rows.index()::fieldCount)
                        .max()
                        .orElse(0);
                if (width > fields.size() && !format.hasHeader()) {
                    fields = evidenceOf(Collections.nCopies(width, ""));
                }
                for (int field = 0; field < fields.size(); field++) {
                    sample(format, slice, rows, field, fields.get(field));
                }
            }
        }
    }

    /// In place of [#finish], after one file was added. What is ambiguous is no error here, but stays text.
    public CsvSurvey survey() {
        dropEmptyColumns();
        settleBlanks();
        List<Integer> best = mostFitting(styles.size(), ColumnEvidence::fitsStyle);
        char mark = styles.get(best.getFirst()).decimalMark();
        boolean open = Lists.any(columns.values(), values -> isAmbiguous(values, best));
        List<CsvSurvey.Column> found = new ArrayList<>();
        columns.forEach((name, values) -> found.add(surveyed(
                found.size() < lastHeadings.size() ? lastHeadings.get(found.size()) : "", name, values, mark, open)));
        Map<String, String> byPosition = properties();
        byPosition.put(CsvFormat.HEADER, "false");
        byPosition.put(CsvFormat.PARALLEL, "false");
        byPosition.put(Framing.HEADER_LINES, Integer.toString(linesBeforeData));
        return new CsvSurvey(
                byPosition,
                titleLines,
                CsvFormat.of(properties()).hasHeader(),
                headerIsGuess,
                open ? null : mark == ',',
                found,
                endsInTotal() ? LineReader.shorten(lastLabel) : "");
    }

    /// @param open whether the decimal mark is not known
    private CsvSurvey.Column surveyed(String heading, String name, ColumnEvidence values, char mark, boolean open) {
        List<Integer> spellings = IntStream.range(0, dateFormats.size())
                .filter(values::fitsSpelling)
                .boxed()
                .toList();
        int spelling = spellings.isEmpty() ? 0 : spellings.getFirst();
        int style = IntStream.range(0, styles.size())
                .filter(each -> values.fitsStyle(each) && styles.get(each).decimalMark() == mark && !(open && each > 0))
                .findFirst()
                .orElse(-1);
        Type type = style < 0 && spellings.isEmpty() ? values.plainType() : values.type(Math.max(0, style), spelling);
        String doubt = "";
        if (spellings.size() > 1 && !values.doubtfulDate().isEmpty()) {
            doubt = "in '" + values.doubtfulDate()
                    + "' the day or the month may come first. For dates, give the pattern " + dateFormats.get(spelling)
                    + " or " + dateFormats.get(spellings.get(1));
        } else if (spellings.isEmpty() && !values.markedNumber().isEmpty() && values.isTyped() && (open || style < 0)) {
            doubt = "the mark in '" + values.markedNumber()
                    + "' may be a decimal mark or part thousands. For numbers, say whether the file has decimal commas";
        } else if (type == PrimitiveType.STRING && !values.wordAmongNumbers().isEmpty()) {
            doubt = "it is mostly numbers, but has '" + LineReader.shorten(values.wordAmongNumbers()) + "'";
        } else if (type == PrimitiveType.STRING && hasShortYear(values)) {
            doubt = "the order and century of '" + values.example()
                    + "' are unknown. For dates, give a pattern such as d/M/yy";
        }
        return doubt.isEmpty()
                ? new CsvSurvey.Column(heading, name, type, dateFormats.get(spelling), values.nullWords(), "")
                : new CsvSurvey.Column(heading, name, PrimitiveType.STRING, "", values.nullWords(), doubt);
    }

    /// Spreadsheets often add empty fields at the end of every row.
    private void dropEmptyColumns() {
        while (!columns.isEmpty()
                && unnamed.contains(columns.lastEntry().getKey())
                && columns.lastEntry().getValue().isEmpty()) {
            columns.pollLastEntry();
        }
    }

    private void settleBlanks() {
        if (paddedFields > 0 && unpaddedFields == 0) {
            set(CsvFormat.TRIM, "true");
        }
        if (allQuoted && anyQuotedEmpty) {
            set(CsvFormat.QUOTED_NULLS, "true");
        }
    }

    private boolean endsInTotal() {
        return lastLabel.matches("(?i)(grand )?(totals?|sum)\\b.*");
    }

    private static boolean hasShortYear(ColumnEvidence values) {
        return values.example().matches("[0-9]{1,2}([/.-])[0-9]{1,2}\\1[0-9]{2}");
    }

    @Override
    protected List<Field> columns() {
        dropEmptyColumns();
        int style = chooseStyle();
        int spelling = chooseSpelling();
        chooseNullMarker();
        settleBlanks();
        if (endsInTotal() && !isStated("skip.footer.line.count")) {
            remark("The last row, '" + LineReader.shorten(lastLabel)
                    + "', looks like a total. To leave it out, create the"
                    + " table again with TBLPROPERTIES ('skip.footer.line.count'='1').");
        }
        List<Field> fields = new ArrayList<>();
        columns.forEach((name, evidence) -> {
            fields.add(new Field(name, evidence.type(style, spelling)));
            if (fields.getLast().type() == PrimitiveType.STRING
                    && !evidence.wordAmongNumbers().isEmpty()) {
                remark("Column " + name + " stays a STRING because of '"
                        + LineReader.shorten(evidence.wordAmongNumbers()) + "', though it is mostly numbers.");
            }
            if (fields.getLast().type() == PrimitiveType.STRING && hasShortYear(evidence)) {
                remark("Column " + name + " stays a STRING: the order and century of '" + evidence.example()
                        + "' are unknown. To read dates, state '" + CsvFormat.DATE_FORMAT + "', such as 'dd/MM/yy'.");
            }
        });
        return fields;
    }

    private static Opening opening(CsvFormat format, InputFile file) {
        return new Opening(format.open(file).whole(file, format.framing().headerLines()), true);
    }

    private FileLayout layout(CsvFormat format, InputFile file) {
        return FileLayout.of(format, opening(format, file), () -> new ColumnEvidence(styles, times));
    }

    private List<ColumnEvidence> evidenceOf(List<String> headings) {
        checkWidth(headings.size());
        List<String> names = ColumnNames.of(headings);
        for (int i = 0; i < names.size(); i++) {
            if (headings.get(i).isEmpty()) {
                unnamed.add(names.get(i));
            }
        }
        return Lists.map(names, name -> columns.computeIfAbsent(name, _ -> new ColumnEvidence(styles, times)));
    }

    private void sample(CsvFormat format, Slice slice, CsvRows rows, int field, ColumnEvidence evidence) {
        FieldIndex index = rows.index();
        int count = index.rowCount();
        int[] starts = new int[count];
        int[] ends = new int[count];
        byte[] data = slice.lines().data();
        index.locate(field, false, 0, count, starts, ends);
        for (int row = 0; row < count; row++) {
            boolean filled = starts[row] < ends[row];
            boolean quoted = filled && data[starts[row]] == format.quoting().quote();
            allQuoted &= quoted || starts[row] > ends[row];
            anyQuotedEmpty |= quoted && ends[row] - starts[row] == 2;
            paddedFields += field > 0 && filled && data[starts[row]] == ' ' ? 1 : 0;
            unpaddedFields += field > 0 && filled && !quoted && data[starts[row]] != ' ' ? 1 : 0;
        }
        rows.locate(field, 0, count, starts, ends);
        for (int row = 0; row < count; row++) {
            String text =
                    starts[row] < ends[row] ? slice.text(starts[row], ends[row]).strip() : "";
            evidence.add(text);
            lastLabel = field == 0 ? text : lastLabel;
        }
    }

    /// Whether two of the `best` styles read the numbers differently. 1.234 has a decimal point unless the separator
    /// is a semicolon, as it is where commas are decimal marks.
    private boolean isAmbiguous(ColumnEvidence values, List<Integer> best) {
        int chosen = best.getFirst();
        boolean usual = chosen == 0 && !";".equals(properties().get(CsvFormat.SEPARATOR));
        return !usual
                && values.fitsStyle(chosen)
                && !values.markedNumber().isEmpty()
                && Lists.any(
                        best,
                        rival -> styles.get(rival).decimalMark()
                                        != styles.get(chosen).decimalMark()
                                && values.fitsStyle(rival));
    }

    private int chooseStyle() {
        List<Integer> best = mostFitting(styles.size(), ColumnEvidence::fitsStyle);
        NumberStyle chosen = styles.get(best.getFirst());
        columns.forEach((name, values) -> {
            if (isAmbiguous(values, best)) {
                throw ambiguous(
                        name,
                        values.markedNumber(),
                        "its mark may be a decimal mark or part thousands",
                        CsvFormat.DECIMAL_MARK,
                        ".",
                        ",");
            }
        });
        if (chosen.decimalMark() != '.') {
            set(CsvFormat.DECIMAL_MARK, String.valueOf(chosen.decimalMark()));
        }
        if (!chosen.thousandsMark().isEmpty()) {
            set(CsvFormat.THOUSANDS_MARK, chosen.thousandsMark());
        }
        return best.getFirst();
    }

    private int chooseSpelling() {
        List<Integer> best = mostFitting(dateFormats.size(), ColumnEvidence::fitsSpelling);
        columns.forEach((name, values) -> {
            List<String> rivals = Lists.map(Lists.filter(best, values::fitsSpelling), dateFormats::get);
            if (rivals.size() > 1 && !values.doubtfulDate().isEmpty()) {
                throw ambiguous(
                        name,
                        values.doubtfulDate(),
                        "the day or the month may come first",
                        CsvFormat.DATE_FORMAT,
                        rivals.get(0),
                        rivals.get(1));
            }
        });
        if (best.getFirst() > 0) {
            set(CsvFormat.DATE_FORMAT, dateFormats.get(best.getFirst()));
        }
        return best.getFirst();
    }

    /// A word such as N/A among numbers or dates stands for NULL, unless it may be a value of another column.
    private void chooseNullMarker() {
        Set<String> words = new TreeSet<>();
        Set<String> amongTexts = new HashSet<>();
        columns.values().forEach(column -> (column.isTyped() ? words : amongTexts).addAll(column.nullWords()));
        amongTexts.removeAll(Set.of("NULL", "null", "\\N"));
        words.removeAll(amongTexts);
        if (!words.isEmpty()) {
            set(CsvFormat.NULL_MARKER, words.iterator().next());
            anyQuotedEmpty = true;
        }
    }

    /// Those of `count` choices that fit the most columns.
    private List<Integer> mostFitting(int count, BiPredicate<ColumnEvidence, Integer> fits) {
        List<Integer> choices = IntStream.range(0, count).boxed().toList();
        List<Long> scores = Lists.map(
                choices,
                choice -> columns.values().stream()
                        .filter(column -> fits.test(column, choice))
                        .count());
        return Lists.filter(choices, choice -> scores.get(choice).equals(Collections.max(scores)));
    }

    private static SkepException ambiguous(
            String column, String value, String reason, String key, String one, String other) {
        return new SkepException(
                ErrorCode.BAD_FILE,
                "The value '" + value + "' in column " + column + " is ambiguous: " + reason,
                "Add TBLPROPERTIES ('" + key + "'='" + one + "') or ('" + key + "'='" + other + "').");
    }
}
