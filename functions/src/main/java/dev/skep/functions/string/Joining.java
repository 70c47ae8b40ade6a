package dev.skep.functions.string;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Texts;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Strings made of several others.
public final class Joining {
    private Joining() {}

    @Scalar(
            name = "concat",
            doc = "The arguments one after another, or NULL if one is NULL. `a || b` is another spelling.",
            types = JoinedTypes.class)
    @Example(sql = "concat('pier ', 4)", result = "pier 4")
    public static void concat(BytesBuilder out, @Lenient Bytes... parts) {
        for (Bytes part : parts) {
            part.writeTo(out);
        }
        out.endValue();
    }

    @Scalar(name = "concat", returns = "binary")
    public static void concatBinary(BytesBuilder out, @Sql("binary") Bytes... parts) {
        concat(out, parts);
    }

    @Scalar(
            name = "concat_ws",
            doc =
                    "The strings, and the elements of arrays of strings, with `separator` between them. NULL arguments are left out; as in Hive, a NULL element is the word `null`.",
            types = SeparatedTypes.class)
    @Example(sql = "concat_ws('-', 'a', NULL, array('b', 'c'))", result = "a-b-c")
    public static void concatSeparated(BytesBuilder out, Bytes separator, @Nullable Value... parts) {
        boolean any = false;
        for (Value part : parts) {
            if (part != null && part.type() instanceof ArrayType) {
                for (int i = 0; i < part.length(); i++) {
                    any = writeSeparated(part.element(i), any, separator, out);
                }
            } else if (part != null) {
                any = writeSeparated(part, any, separator, out);
            }
        }
        out.endValue();
    }

    @Scalar(name = "repeat", doc = "`text`, `times` times.", canFail = true)
    @Example(sql = "repeat('ab', 3)", result = "ababab")
    public static void repeat(Bytes text, int times, BytesBuilder out) {
        checkLength((long) text.length() * times);
        for (int i = 0; i < times && !text.isEmpty(); i++) {
            text.writeTo(out);
        }
        out.endValue();
    }

    @Scalar(name = "space", doc = "A string of `count` spaces.", canFail = true)
    @Example(sql = "concat('[', space(2), ']')", result = "[  ]")
    public static void space(int count, BytesBuilder out) {
        checkLength(count);
        for (int i = 0; i < count; i++) {
            out.write(' ');
        }
        out.endValue();
    }

    @Scalar(
            name = "lpad",
            doc = "`text` cut to `length` characters, or filled to it with `padding` on the left.",
            canFail = true)
    @Example(sql = "lpad('7', 3, '0')", result = "007")
    public static void padLeft(Bytes text, @Lenient int length, Bytes padding, BytesBuilder out) {
        if (writePadding(text, length, padding, out)) {
            writeFirst(text, length, out);
            out.endValue();
        }
    }

    @Scalar(
            name = "rpad",
            doc = "`text` cut to `length` characters, or filled to it with `padding` on the right.",
            canFail = true)
    @Example(sql = "rpad('ab', 5, 'xy')", result = "abxyx")
    public static void padRight(Bytes text, @Lenient int length, Bytes padding, BytesBuilder out) {
        writeFirst(text, length, out);
        if (writePadding(text, length, padding, out)) {
            out.endValue();
        }
    }

    @Scalar(name = "elt", doc = "The string at `position` among the others, counting from 1; NULL if there is none.")
    @Example(sql = "elt(2, 'ebb', 'flow')", result = "flow")
    public static @Nullable Bytes element(@Lenient int position, @Lenient @Nullable Bytes... choices) {
        return position >= 1 && position <= choices.length ? choices[position - 1] : null;
    }

    /// CHARs join to a CHAR, and with VARCHARs to a VARCHAR, if it can be that long.
    public static final class JoinedTypes implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            call.requireArity(1, Integer.MAX_VALUE);
            long length = 0;
            for (Type type : call.types()) {
                length += switch (type) {
                    case CharType(int most) -> most;
                    case VarcharType(int most) -> most;
                    default -> Integer.MAX_VALUE;
                };
            }
            Type joined = Lists.all(call.types(), CharType.class::isInstance)
                    ? length <= CharType.MAX_LENGTH ? new CharType((int) length) : PrimitiveType.STRING
                    : length <= VarcharType.MAX_LENGTH ? new VarcharType((int) length) : PrimitiveType.STRING;
            return call.bound(joined, Collections.nCopies(call.arity(), PrimitiveType.STRING));
        }
    }

    /// Chooses the types of `concat_ws`.
    public static final class SeparatedTypes implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            call.requireArity(2, Integer.MAX_VALUE);
            List<Type> parameters = new ArrayList<>();
            for (Type type : call.types()) {
                Type element = type instanceof ArrayType array ? array.element() : type;
                if (!Types.isText(element) && element != PrimitiveType.VOID) {
                    throw call.wrongArguments("It takes strings and arrays of strings; CAST other values to STRING.");
                }
                parameters.add(type instanceof ArrayType ? new ArrayType(PrimitiveType.STRING) : PrimitiveType.STRING);
            }
            return call.bound(PrimitiveType.STRING, parameters);
        }
    }

    /// Returns whether anything has been written so far.
    private static boolean writeSeparated(Value part, boolean anyBefore, Bytes separator, BytesBuilder out) {

        if (anyBefore) {
            separator.writeTo(out);
        }
        if (part.isNull()) {
            out.write("null");
        } else {
            part.asBytes().writeTo(out);
        }
        return true;
    }

    private static void writeFirst(Bytes text, int characters, BytesBuilder out) {
        out.write(
                text.data(),
                text.start(),
                Texts.endOfCharacters(text.data(), text.start(), text.end(), Math.max(0, characters)));
    }

    /// False if the result is NULL: there is no such length, or nothing to fill up with.
    private static boolean writePadding(Bytes text, int length, Bytes padding, BytesBuilder out) {
        checkLength(length);
        int missing = length - Measures.length(text);
        int step = Measures.length(padding);
        if (length < 0 || step == 0) {
            return false;
        }
        for (; missing > 0; missing -= step) {
            writeFirst(padding, missing, out);
        }
        return true;
    }

    private static void checkLength(long length) {
        if (length > 1 << 30) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "A string of " + length + " characters is too long",
                    "A string holds at most 1 GB.");
        }
    }
}
