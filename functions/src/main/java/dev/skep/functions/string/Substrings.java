package dev.skep.functions.string;

import dev.skep.core.text.Texts;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;

/// Parts of strings, which share the memory of the whole.
public final class Substrings {
    private Substrings() {}

    @Scalar(
            name = {"substr", "substring", "mid"},
            doc =
                    "Up to `length` characters, or bytes of a BINARY, from position `start` on. The first is 1, and the last is -1.")
    @Example(sql = "substr('harbour', 2, 3)", result = "arb")
    public static Bytes substr(Bytes text, @Lenient long start, @Lenient long length) {
        byte[] data = text.data();
        long skipped =
                start >= 0 ? Math.max(0, start - 1) : Texts.countCharacters(data, text.start(), text.end()) + start;
        if (skipped < 0 || length <= 0) {
            return text.slice(text.start(), text.start());
        }
        int from = Texts.endOfCharacters(data, text.start(), text.end(), (int) Math.min(skipped, text.length()));
        return text.slice(from, Texts.endOfCharacters(data, from, text.end(), (int) Math.min(length, text.length())));
    }

    @Scalar(name = "substr")
    @Example(sql = "substr('harbour', -3)", result = "our")
    public static Bytes substr(Bytes text, @Lenient long start) {
        return substr(text, start, Integer.MAX_VALUE);
    }

    @Scalar(name = "substr", returns = "binary")
    public static Bytes substrOfBinary(@Sql("binary") Bytes bytes, @Lenient long start, @Lenient long length) {
        long skipped = start >= 0 ? Math.max(0, start - 1) : bytes.length() + start;
        int from = skipped < 0 ? bytes.end() : bytes.start() + (int) Math.min(skipped, bytes.length());
        return bytes.slice(from, from + Math.clamp(length, 0, bytes.end() - from));
    }

    @Scalar(name = "substr", returns = "binary")
    public static Bytes substrOfBinary(@Sql("binary") Bytes bytes, @Lenient long start) {
        return substrOfBinary(bytes, start, Integer.MAX_VALUE);
    }
}
