package dev.skep.functions.regex;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.PlainText;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The matches of one expression in one text after another, as positions in UTF-8. For one thread.
///
/// Common expressions on ordinary text run on the bytes as they are. All else goes to the JDK's engine.
public final class Search {
    private final Matcher matcher;
    private final int[] bounds;
    private final Bytes text = new Bytes();
    private final @Nullable Automaton automaton;
    private final @Nullable Backtracker backtracker;

    private boolean onBytes;
    private int earliest;

    /// For the JDK's engine: the position in [#text] of each `char`.
    private int[] positions = {};

    public Search(Pattern pattern) {
        matcher = pattern.matcher("");
        bounds = new int[2 * matcher.groupCount() + 2];
        Program program = Program.of(pattern.pattern());
        automaton = program == null ? null : new Automaton(program);
        backtracker = program == null || program.repeatsGroup() ? null : new Backtracker(program, bounds);
    }

    public Pattern pattern() {
        return matcher.pattern();
    }

    public int groupCount() {
        return matcher.groupCount();
    }

    public boolean occursIn(Bytes value) {
        if (automaton != null
                && !automaton.isFull()
                && !value.isEmpty()
                && PlainText.is(value.data(), value.start(), value.end())) {
            boolean matches = automaton.matches(value.data(), value.start(), value.end());
            if (!automaton.isFull()) {
                return matches;
            }
        }
        begin(value);
        return next();
    }

    /// Starts on a text. Returns the view of it that positions refer to, in which invalid UTF-8 has been replaced.
    public Bytes begin(Bytes value) {
        earliest = value.start();
        onBytes = backtracker != null && PlainText.is(value.data(), value.start(), value.end());
        if (onBytes) {
            return text.point(value.data(), value.start(), value.end());
        }
        String decoded = value.toString();
        matcher.reset(decoded);
        positions = positions.length > decoded.length() ? positions : new int[decoded.length() + 1];
        for (int i = 0; i < decoded.length(); i++) {
            char unit = decoded.charAt(i);
            int length = Character.isSurrogate(unit)
                    ? (Character.isLowSurrogate(unit) ? 4 : 0)
                    : unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
            positions[i + 1] = positions[i] + length;
        }
        byte[] encoded = decoded.getBytes(StandardCharsets.UTF_8);
        return text.point(encoded, 0, encoded.length);
    }

    /// Moves to the next match.
    public boolean next() {
        if (backtracker != null && onBytes) {
            boolean found = backtracker.find(text, earliest);
            earliest = bounds[1] == bounds[0] ? bounds[1] + 1 : bounds[1];
            return found;
        }
        if (!findWithJdk()) {
            return false;
        }
        for (int group = 0; group <= matcher.groupCount(); group++) {
            boolean took = matcher.start(group) >= 0;
            bounds[2 * group] = took ? positions[matcher.start(group)] : -1;
            bounds[2 * group + 1] = took ? positions[matcher.end(group)] : -1;
        }
        return true;
    }

    /// -1 for a group that had no part in the match.
    public int start(int group) {
        return bounds[2 * group];
    }

    public int end(int group) {
        return bounds[2 * group + 1];
    }

    /// Java's engine recurses on each repetition of a group, so long text can exhaust the stack.
    private boolean findWithJdk() {
        try {
            return matcher.find();
        } catch (StackOverflowError _) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "A value is too long for the regular expression '" + pattern() + "'",
                    "Repeat a character class such as [ab]* in place of a group such as (a|b)*.");
        }
    }
}
