package dev.skep.session.check;

import dev.skep.core.Lists;
import dev.skep.sql.ScriptText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// The names in a statement. They are found in its words, since the statements that matter most here do not parse.
final class Mentions {
    private static final Set<String> DEFINERS = Set.of("create", "alter", "drop", "import", "undrop");
    private static final Set<String> KINDS =
            Set.of("table", "view", "database", "schema", "function", "macro", "role", "user");
    private static final Set<String> BEFORE_WRITTEN = Set.of("table", "into", "view");
    private static final Set<String> FILLER = Set.of("if", "not", "exists", "table");

    /// In lower case. Of a qualified name only the last part is here.
    private final List<String> words = new ArrayList<>();

    private final Set<String> all = new HashSet<>();

    Mentions(String text) {
        boolean afterDot = false;
        for (int at = ScriptText.skipBlanks(text, 0); at < text.length(); ) {
            char first = text.charAt(at);
            int end = endOfToken(text, at);
            if (first == '`' || isInName(first)) {
                String name = text.substring(at, end).replace("`", "").toLowerCase(Locale.ROOT);
                if (afterDot && !words.isEmpty()) {
                    words.removeLast();
                }
                words.add(name.substring(name.lastIndexOf('.') + 1));
                all.addAll(List.of(name.split("\\.", -1)));
            }
            afterDot = first == '.';
            at = ScriptText.skipBlanks(text, end);
        }
    }

    private static int endOfToken(String text, int at) {
        if (ScriptText.isQuote(text.charAt(at))) {
            int end = ScriptText.endOfQuote(text, text.charAt(at), at + 1);
            return end < 0 ? text.length() : end;
        }
        int end = at + 1;
        while (isInName(text.charAt(at)) && end < text.length() && isInName(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isInName(char c) {
        return Character.isLetterOrDigit(c) || "_${}".indexOf(c) >= 0;
    }

    String verb() {
        return words.isEmpty() ? "" : words.getFirst();
    }

    boolean hasAnyOf(Set<String> names) {
        return !Collections.disjoint(names, all);
    }

    /// As [#hasAnyOf], without the name that a `CREATE` gives.
    boolean usesAnyOf(Set<String> names) {
        List<String> own = verb().equals("create") ? defined() : List.of();
        return Lists.any(all, name -> names.contains(name) && !own.contains(name));
    }

    boolean takesDefinitionFromFiles() {
        return verb().equals("import") || Collections.indexOfSubList(words, List.of("like", "file")) > 0;
    }

    /// What the statement makes, changes or drops.
    List<String> defined() {
        if (!DEFINERS.contains(verb())) {
            return List.of();
        }
        List<String> names = new ArrayList<>(namesAfter(KINDS).stream().limit(1).toList());
        if (all.contains("rename")) {
            names.addAll(namesAfter(Set.of("to")));
        }
        return names;
    }

    /// The tables to which it may add partitions.
    List<String> written() {
        return switch (verb()) {
            case "insert", "from", "with", "load", "merge", "msck", "import" -> namesAfter(BEFORE_WRITTEN);
            case "create" -> all.contains("select") ? defined() : List.of();
            case "alter" -> all.contains("rebuild") || all.contains("recover") ? defined() : List.of();
            default -> List.of();
        };
    }

    private List<String> namesAfter(Set<String> keywords) {
        List<String> names = new ArrayList<>();
        boolean expected = false;
        for (String word : words) {
            if (!expected) {
                expected = keywords.contains(word);
            } else if (!FILLER.contains(word)) {
                names.add(word);
                expected = false;
            }
        }
        return names;
    }
}
