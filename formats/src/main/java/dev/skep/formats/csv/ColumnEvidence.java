package dev.skep.formats.csv;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.formats.inference.NumberSizes;
import dev.skep.formats.inference.TimeSpellings;
import dev.skep.formats.text.LikelyCause;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// What the values of one column could all be. A set of styles or spellings is a bit for each.
final class ColumnEvidence {
    private final List<NumberStyle> styles;
    private final TimeSpellings times;
    private final NumberSizes withPoint = new NumberSizes();
    private final NumberSizes withComma = new NumberSizes();
    private final Set<String> nullWords = new TreeSet<>();
    private boolean empty = true;
    private boolean booleans = true;
    private boolean hasTime;
    private int numberStyles;
    private int timeSpellings;
    private String example = "";
    private String markedNumber = "";
    private String doubtfulDate = "";
    private String word = "";
    /// The plain numbers less the other values.
    private long majority;

    ColumnEvidence(List<NumberStyle> styles, TimeSpellings times) {
        this.styles = styles;
        this.times = times;
        this.numberStyles = (1 << styles.size()) - 1;
        this.timeSpellings = times.all();
    }

    /// @param text stripped of blanks
    void add(String text) {
        if (text.isEmpty()) {
            return;
        }
        if (LikelyCause.looksLikeNull(text)) {
            nullWords.add(text);
            return;
        }
        example = empty ? text : example;
        empty = false;
        booleans &= text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
        boolean number = styles.getFirst().fits(text);
        majority += number ? 1 : -1;
        word = number || !word.isEmpty() || text.chars().allMatch(Character::isDigit) ? word : text;
        if (numberStyles != 0) {
            addNumber(text);
        }
        timeSpellings = times.fitting(text, timeSpellings);
        if (timeSpellings > 1 && (timeSpellings & 1) == 0 && !hasFullYear(text)) {
            timeSpellings = 0;
        }
        if (timeSpellings != 0) {
            hasTime |= text.contains(":");
            doubtfulDate = doubtfulDate.isEmpty() && times.disagree(timeSpellings) ? text : doubtfulDate;
        }
    }

    boolean isEmpty() {
        return empty && nullWords.isEmpty();
    }

    /// Whether it has values, and these can be something other than text.
    boolean isTyped() {
        return !empty && (booleans || numberStyles != 0 || timeSpellings != 0);
    }

    boolean fitsStyle(int style) {
        return !empty && (numberStyles >>> style & 1) != 0;
    }

    boolean fitsSpelling(int spelling) {
        return !empty && (timeSpellings >>> spelling & 1) != 0;
    }

    String example() {
        return example;
    }

    /// The first number with a point or a comma, or an empty text.
    String markedNumber() {
        return markedNumber;
    }

    /// The first date that two spellings read differently, or an empty text.
    String doubtfulDate() {
        return doubtfulDate;
    }

    /// The first value that is not a number, if most are; otherwise an empty text.
    String wordAmongNumbers() {
        return majority > 0 ? word : "";
    }

    /// The texts such as N/A that were left out of account.
    Set<String> nullWords() {
        return nullWords;
    }

    Type type(int style, int spelling) {
        if (fitsSpelling(spelling)) {
            return hasTime ? PrimitiveType.TIMESTAMP : PrimitiveType.DATE;
        }
        if (fitsStyle(style)) {
            return (styles.get(style).decimalMark() == '.' ? withPoint : withComma).type();
        }
        return plainType();
    }

    /// The type if the values are neither numbers nor times.
    Type plainType() {
        return booleans && !empty ? PrimitiveType.BOOLEAN : PrimitiveType.STRING;
    }

    private void addNumber(String text) {
        for (int rest = numberStyles; rest != 0; rest &= rest - 1) {
            if (!styles.get(Integer.numberOfTrailingZeros(rest)).fits(text)) {
                numberStyles &= ~Integer.lowestOneBit(rest);
            }
        }
        withPoint.add(text, '.');
        withComma.add(text, ',');
        markedNumber = markedNumber.isEmpty() && (text.contains(".") || text.contains(",")) ? text : markedNumber;
    }

    private static boolean hasFullYear(String text) {
        int run = 0;
        for (int i = 0; i < text.length() && run < 4; i++) {
            run = Character.isDigit(text.charAt(i)) ? run + 1 : 0;
        }
        return run == 4;
    }
}
