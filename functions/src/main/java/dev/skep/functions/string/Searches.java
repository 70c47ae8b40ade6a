package dev.skep.functions.string;

import dev.skep.core.text.Texts;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import org.jspecify.annotations.Nullable;

/// Finding and replacing plain text.
public final class Searches {
    private Searches() {}

    @Scalar(name = "instr", doc = "The position of the first `part` in `text`, counting from 1; 0 if there is none.")
    @Example(sql = "instr('harbour', 'r')", result = "3")
    public static int positionIn(@Lenient Bytes text, @Lenient @Parsed Needle part) {
        return locate(part, text, 1);
    }

    @Scalar(
            name = {"locate", "position"},
            doc = "The position of the first `part` in `text` from position `start` on; 0 if there is none.")
    @Example(sql = "locate('r', 'harbour', 4)", result = "7")
    public static int locate(@Lenient @Parsed Needle part, @Lenient Bytes text, @Lenient @Nullable Integer start) {
        byte[] data = text.data();
        if (start == null || start < 1 || (start > 1 && start - 1 > Measures.length(text))) {
            return 0;
        }
        int found = part.find(data, Texts.endOfCharacters(data, text.start(), text.end(), start - 1), text.end());
        return found < 0 ? 0 : Texts.countCharacters(data, text.start(), found) + 1;
    }

    @Scalar(name = "locate")
    public static int locate(@Lenient @Parsed Needle part, @Lenient Bytes text) {
        return locate(part, text, 1);
    }

    @Scalar(name = "replace", doc = "`text` with each `part` replaced by `replacement`.")
    @Example(sql = "replace('a-b-c', '-', '::')", result = "a::b::c")
    public static void replace(Bytes text, @Parsed Needle part, Bytes replacement, BytesBuilder out) {
        int position = text.start();
        if (part.length() == 0) {
            // Nothing stands before each character, and after the last.
            replacement.writeTo(out);
            for (int next; position < text.end(); position = next) {
                next = Texts.endOfCharacters(text.data(), position, text.end(), 1);
                out.write(text.data(), position, next);
                replacement.writeTo(out);
            }
        }
        for (int found; part.length() > 0 && (found = part.find(text.data(), position, text.end())) >= 0; ) {
            out.write(text.data(), position, found);
            replacement.writeTo(out);
            position = found + part.length();
        }
        out.appendBytes(text.data(), position, text.end());
    }

    @Scalar(
            name = "substring_index",
            doc =
                    "`text` up to its `count`th `delimiter`; for a negative count, from that one, counted from the end, on.")
    @Example(sql = "substring_index('a.b.c', '.', -2)", result = "b.c")
    public static Bytes upToDelimiter(Bytes text, @Parsed Needle delimiter, int count) {
        if (count == 0 || delimiter.length() == 0) {
            return text.slice(text.start(), text.start());
        }
        int position = count > 0 ? text.start() - 1 : text.end() - delimiter.length() + 1;
        for (long left = Math.abs((long) count); left > 0; left--) {
            if (count > 0) {
                position = delimiter.find(text.data(), position + 1, text.end());
            } else {
                do {
                    position--;
                } while (position >= text.start() && !delimiter.isAt(text.data(), position));
            }
            if (position < text.start()) {
                return text;
            }
        }
        return count > 0 ? text.slice(text.start(), position) : text.slice(position + delimiter.length(), text.end());
    }

    @Scalar(
            name = "find_in_set",
            doc = "The place of `item` in a comma-separated `list`, counting from 1; 0 if it is not there.")
    @Example(sql = "find_in_set('b', 'a,b,c')", result = "2")
    public static int findInSet(Bytes item, Bytes list) {
        for (int place = 1, start = list.start(), end; start <= list.end(); place++, start = end + 1) {
            end = Words.indexOf(list.data(), start, list.end(), (byte) ',');
            if (item.compareTo(list.slice(start, end)) == 0) {
                return place;
            }
        }
        return 0;
    }
}
