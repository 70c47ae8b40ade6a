package dev.skep.functions.string;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import java.util.Locale;

/// Strings with each character changed or moved.
public final class Letters {
    private Letters() {}

    @Scalar(
            name = {"upper", "ucase"},
            doc = "`text` in capital letters.",
            types = SameText.class)
    @Example(sql = "upper('Åland')", result = "ÅLAND")
    public static void upper(@Lenient Bytes text, BytesBuilder out) {
        LetterCase.UPPER.append(text, out);
    }

    @Scalar(
            name = {"lower", "lcase"},
            doc = "`text` in small letters.",
            types = SameText.class)
    @Example(sql = "lower('ÅLAND')", result = "åland")
    public static void lower(@Lenient Bytes text, BytesBuilder out) {
        LetterCase.LOWER.append(text, out);
    }

    @Scalar(name = "initcap", doc = "`text` with the first letter of each word a capital, and the others small.")
    @Example(sql = "initcap('the NORTH pier')", result = "The North Pier")
    public static String capitalize(String text) {
        char[] letters = text.toLowerCase(Locale.ROOT).toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (i == 0 || Character.isWhitespace(letters[i - 1])) {
                letters[i] = Character.toTitleCase(letters[i]);
            }
        }
        return new String(letters);
    }

    @Scalar(name = "reverse", doc = "The characters of `text` from last to first.")
    @Example(sql = "reverse('Åland')", result = "dnalÅ")
    public static void reverse(Bytes text, BytesBuilder out) {
        byte[] source = text.data();
        byte[] target = out.room(text.length());
        int position = out.position();
        for (int end = text.end(), start; end > text.start(); end = start) {
            start = end - 1;
            while (start > text.start() && (source[start] & 0xC0) == 0x80) {
                start--;
            }
            for (int i = start; i < end; i++) {
                target[position++] = source[i];
            }
        }
        out.moveTo(position);
        out.endValue();
    }

    @Scalar(
            name = "translate",
            doc =
                    "`text` with each character of `from` replaced by the one at the same place in `to`, or removed if `to` is shorter.")
    @Example(sql = "translate('harbour', 'aru', 'AR')", result = "hARboR")
    public static String translate(String text, @Parsed CodePoints from, @Parsed CodePoints to) {
        StringBuilder result = new StringBuilder(text.length());
        for (int i = 0, letter; i < text.length(); i += Character.charCount(letter)) {
            letter = text.codePointAt(i);
            int place = from.indexOf(letter);
            if (place < to.codePoints.length) {
                result.appendCodePoint(place < 0 ? letter : to.codePoints[place]);
            }
        }
        return result.toString();
    }

    @Scalar(name = "quote", doc = "`text` in single quotes, with those inside it escaped.")
    @Example(sql = "quote(\"it's\")", result = "'it\\'s'")
    public static String quote(String text) {
        return "'" + text.replace("'", "\\'") + "'";
    }

    @Scalar(name = "trim", doc = "`text` without the spaces, or the given `characters`, at both ends.")
    @Example(sql = "trim('  a b ')", result = "a b")
    public static Bytes trim(@Lenient Bytes text) {
        return CodePoints.SPACE.trim(text, true, true);
    }

    @Scalar(name = "trim")
    @Example(sql = "trim(BOTH 'xy' FROM 'xyaxx')", result = "a")
    public static Bytes trim(@Lenient Bytes text, @Parsed CodePoints characters) {
        return characters.trim(text, true, true);
    }

    @Scalar(name = "ltrim", doc = "`text` without the spaces, or the given `characters`, at its start.")
    @Example(sql = "ltrim('007', '0')", result = "7")
    public static Bytes trimLeft(@Lenient Bytes text, @Parsed CodePoints characters) {
        return characters.trim(text, true, false);
    }

    @Scalar(name = "ltrim")
    public static Bytes trimLeft(@Lenient Bytes text) {
        return CodePoints.SPACE.trim(text, true, false);
    }

    @Scalar(name = "rtrim", doc = "`text` without the spaces, or the given `characters`, at its end.")
    @Example(sql = "rtrim('1.500', '0')", result = "1.5")
    public static Bytes trimRight(@Lenient Bytes text, @Parsed CodePoints characters) {
        return characters.trim(text, false, true);
    }

    @Scalar(name = "rtrim")
    public static Bytes trimRight(@Lenient Bytes text) {
        return CodePoints.SPACE.trim(text, false, true);
    }

    /// A CHAR or VARCHAR keeps its type; all else becomes STRING.
    public static final class SameText implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            Type type = Types.isText(call.type(0)) ? call.type(0) : PrimitiveType.STRING;
            return call.bound(type, type);
        }
    }
}
