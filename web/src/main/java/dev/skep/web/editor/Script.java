package dev.skep.web.editor;

import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.sql.ScriptSplitter;
import dev.skep.sql.ScriptText;
import dev.skep.web.http.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// A text cut into statements, which know their places in it.
final class Script {
    /// A statement, and the stretch of the script that it came from.
    record Part(String text, int from, int to) {}

    private final String text;
    private final List<Part> parts = new ArrayList<>();

    Script(String text) {
        this.text = text;
        int at = 0;
        for (ScriptSplitter.Piece piece : ScriptSplitter.split(text)) {
            int from = ScriptText.skipBlanks(text, at);
            while (text.startsWith(";", from)) {
                from = ScriptText.skipBlanks(text, from + 1);
            }
            at = offsetOf(piece.text(), from, piece.text().length());
            parts.add(new Part(piece.text(), from, at));
        }
    }

    List<Part> parts() {
        return parts;
    }

    /// The statement in which `cursor` lies. Between two it is the one on the cursor's line, or else the earlier.
    List<Part> partAt(int cursor) {
        Part chosen = null;
        for (Part part : parts) {
            if (chosen == null
                    || part.from <= cursor
                    || (isOneLine(cursor, part.from) && !isOneLine(chosen.to, cursor))) {
                chosen = part;
            }
        }
        return chosen == null ? List.of() : List.of(chosen);
    }

    /// @param substitute replaces variables as they were replaced when the statement ran
    Problems.Shown place(SkepException failure, Part part, UnaryOperator<String> substitute) {
        Position position = failure.position();
        if (position == null) {
            return Problems.Shown.of(failure);
        }
        String ran = substitute.apply(part.text);
        int start = 0;
        for (int line = 1; line < position.line(); line++) {
            start = ran.indexOf('\n', start) + 1;
        }
        start += position.column();
        int from = offsetOf(part.text, part.from, beforeSubstitution(part.text, start, false, substitute));
        int to = offsetOf(
                part.text, part.from, beforeSubstitution(part.text, start + position.length(), true, substitute));
        int line = 1 + (int) text.chars().limit(from).filter(c -> c == '\n').count();
        return new Problems.Shown(
                failure.code(),
                failure.getMessage(),
                failure.hint(),
                from,
                Math.max(from, to),
                line,
                from - text.lastIndexOf('\n', from - 1));
    }

    private boolean isOneLine(int from, int to) {
        int lineEnd = text.indexOf('\n', from);
        return lineEnd < 0 || lineEnd >= to;
    }

    /// Where a statement's character lies in the script, which has `\;` for some of its semicolons.
    private int offsetOf(String statement, int from, int index) {
        int at = from;
        for (int i = 0; i < index && i < statement.length(); i++) {
            at += statement.charAt(i) == ';' && text.startsWith("\\;", at) ? 2 : 1;
        }
        return Math.min(at, text.length());
    }

    /// An offset within a variable's value goes to the start of the variable, or with `isEnd` to its end.
    private static int beforeSubstitution(
            String statement, int offset, boolean isEnd, UnaryOperator<String> substitute) {
        int growth = 0;
        int start = statement.indexOf("${");
        while (start >= 0 && start + growth < offset) {
            int end = endOfVariable(statement, start);
            growth += substitute.apply(statement.substring(start, end)).length() - (end - start);
            if (offset < end + growth) {
                return isEnd ? end : start;
            }
            start = statement.indexOf("${", end);
        }
        return offset - growth;
    }

    /// Variables nest, as in `${table_${year}}`.
    private static int endOfVariable(String statement, int start) {
        int depth = 0;
        for (int i = start; i < statement.length() && statement.charAt(i) != ' '; i++) {
            depth += statement.startsWith("${", i) ? 1 : statement.charAt(i) == '}' ? -1 : 0;
            if (depth == 0) {
                return i + 1;
            }
        }
        return start + 2;
    }
}
