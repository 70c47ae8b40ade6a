package dev.skep.formats.csv;

import dev.skep.core.Lists;
import dev.skep.formats.text.LikelyCause;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/// The separator and the header of a file whose columns are not known, judged by its first rows.
final class FileLayout {
    private final Supplier<ColumnEvidence> evidence;
    private final Quoting quoting;
    private final List<Opening.Row> rows;
    /// The rows that look like a title.
    private final int titles;

    private FileLayout(Quoting quoting, List<Opening.Row> rows, Supplier<ColumnEvidence> evidence) {
        this.evidence = evidence;
        this.quoting = quoting;
        this.rows = rows;
        int fullest = rows.stream().mapToInt(Opening.Row::filled).max().orElse(0);
        int usual = usual(FileLayout::usedWidth);
        this.titles = (int) rows.stream()
                .takeWhile(row -> row.cells().getFirst().isEmpty()
                        ? row.filled() == 1 && fullest > 2
                        : 2 * row.filled() <= fullest || row.cells().size() < usual)
                .limit(Math.max(0, rows.size() - 1))
                .count();
    }

    /// Of equally good separators a comma comes last, since it also stands in numbers and sentences.
    static FileLayout of(CsvFormat format, Opening opening, Supplier<ColumnEvidence> evidence) {
        List<FileLayout> candidates = Lists.map(
                format.candidates(), quoting -> new FileLayout(quoting, opening.rows(quoting, _ -> false), evidence));
        FileLayout best = candidates.getFirst();
        for (FileLayout other : candidates) {
            best = other.score() > 0 && other.score() >= best.score() ? other : best;
        }
        return best;
    }

    Quoting quoting() {
        return quoting;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    Opening.Row firstRow() {
        return rows.get(titles);
    }

    /// Whether the first row has a word above a column of numbers, dates or booleans.
    boolean provesHeader() {
        List<String> names = firstRow().cells();
        for (int i = 0; i < names.size(); i++) {
            ColumnEvidence below = evidence.get();
            for (Opening.Row row : rows.subList(titles + 1, rows.size())) {
                below.add(i < row.cells().size() ? row.cells().get(i) : "");
            }
            String name = names.get(i);
            if (below.isTyped()
                    && !isTyped(name)
                    && !LikelyCause.looksLikeNull(name)
                    && name.chars().anyMatch(Character::isLetter)) {
                return true;
            }
        }
        return false;
    }

    boolean allowsHeader() {
        return firstRow().cells().stream().noneMatch(this::isTyped);
    }

    /// In a file with no header, a row is data unless it is a lone text.
    int titleLinesWithoutHeader() {
        int row = 0;
        while (row < titles
                && rows.get(row).filled() == 1
                && rows.get(row).cells().stream().noneMatch(this::isTyped)) {
            row++;
        }
        return row == 0 ? 0 : rows.get(row).linesBefore();
    }

    private int score() {
        int divided = Lists.filter(rows, row -> row.cells().size() > 1).size();
        if (divided == 0
                || 2 * divided < rows.size() - titles
                || usual(row -> row.cells().size()) == 1) {
            return 0;
        }
        int width = usual(row -> row.cells().size());
        long typed = rows.stream()
                .flatMap(row -> row.cells().stream())
                .filter(this::isTyped)
                .count();
        return divided
                + Lists.filter(rows, row -> row.cells().size() == width).size()
                + (int) Math.min(typed, rows.size()) / 2;
    }

    /// The most frequent measure of a row; of equally frequent ones, the largest.
    private int usual(ToIntFunction<Opening.Row> measure) {
        Map<Integer, Integer> counts = new HashMap<>();
        rows.forEach(row -> counts.merge(measure.applyAsInt(row), 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    private static int usedWidth(Opening.Row row) {
        int width = row.cells().size();
        while (row.cells().get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    private boolean isTyped(String cell) {
        ColumnEvidence alone = evidence.get();
        alone.add(cell);
        return alone.isTyped();
    }
}
