package dev.skep.functions.regex;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.functions.row.Bytes;

/// The replacement text of `Matcher.replaceAll`, in which `$1` and `${name}` are groups and `\` escapes.
public final class Replacement {
    private Replacement() {}

    /// Writes `template` for the current match in `text`.
    public static void write(Bytes template, Search match, Bytes text, BytesBuilder out) {
        byte[] data = template.data();
        int end = template.end();
        for (int position = template.start(); position < end; ) {
            byte character = data[position++];
            if (character != '$' && character != '\\') {
                out.write(character);
            } else if (position == end) {
                throw invalid(template, "it ends with " + (char) character);
            } else if (character == '\\') {
                out.write(data[position++]);
            } else {
                position = writeGroup(template, position, match, text, out);
            }
        }
    }

    /// Returns where the reference that starts at `from` ends.
    private static int writeGroup(Bytes template, int from, Search match, Bytes text, BytesBuilder out) {
        byte[] data = template.data();
        int position = from + 1;
        int group = isDigit(data[from]) ? data[from] - '0' : -1;
        if (data[from] == '{') {
            position = Words.indexOf(data, from, template.end(), (byte) '}') + 1;
            String name = template.slice(from + 1, position - 1).toString();
            group = position > template.end()
                    ? -1
                    : match.pattern().namedGroups().getOrDefault(name, -1);
        } else {
            while (group >= 0
                    && position < template.end()
                    && isDigit(data[position])
                    && 10 * group + data[position] - '0' <= match.groupCount()) {
                group = 10 * group + data[position++] - '0';
            }
        }
        if (group < 0 || group > match.groupCount()) {
            throw invalid(template, "a $ in it names no group of the expression");
        }
        if (match.start(group) >= 0) {
            out.write(text.data(), match.start(group), match.end(group));
        }
        return position;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    private static SkepException invalid(Bytes template, String reason) {
        return new SkepException(
                ErrorCode.INVALID_VALUE,
                "'" + template + "' cannot be a replacement: " + reason,
                "Write '\\\\$' for a dollar sign and '\\\\\\\\' for a backslash.");
    }
}
