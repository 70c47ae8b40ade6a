package dev.skep.formats.inference;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Turns the names in people's files into names for columns.
public final class ColumnNames {
    private static final int LONGEST = 120;

    private ColumnNames() {}

    /// Simple names that differ from each other. A field with no name is called `_c` and its position.
    public static List<String> of(List<String> headings) {
        Set<String> names = new LinkedHashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (String heading : headings) {
            String simple = simplify(heading);
            String stem = simple.isEmpty() ? "_c" + names.size() : simple;
            String name = stem;
            while (!names.add(name)) {
                name = stem + "_" + (1 + repeats.merge(stem, 1, Integer::sum));
            }
        }
        return List.copyOf(names);
    }

    /// Lower case, with one underscore for each run of other characters between letters and digits.
    public static String simplify(String heading) {
        String text = Normalizer.normalize(heading, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        StringBuilder name = new StringBuilder();
        boolean gap = false;
        for (int i = 0; i < text.length() && name.length() < LONGEST; i = text.offsetByCodePoints(i, 1)) {
            int character = text.codePointAt(i);
            boolean kept = character == '_'
                    || (Character.isUnicodeIdentifierPart(character) && !Character.isIdentifierIgnorable(character));
            if (kept) {
                name.append(gap && !name.isEmpty() ? "_" : "").appendCodePoint(character);
            }
            gap = !kept;
        }
        return name.toString();
    }
}
