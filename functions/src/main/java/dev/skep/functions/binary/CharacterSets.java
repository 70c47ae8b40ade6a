package dev.skep.functions.binary;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Texts;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.Operand;
import dev.skep.functions.PlainText;
import dev.skep.functions.VectorFunction;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/// Text in other character sets. Valid UTF-8 is its own encoding, so a vector of it is only checked and handed on.
@Declare(
        name = "encode",
        usage = "encode(text, characters)",
        doc = "The bytes of `text` in a character set such as `UTF-8`, `UTF-16` or `ISO-8859-1`.")
@Example(sql = "hex(encode('å', 'ISO-8859-1'))", result = "E5")
@Declare(name = "decode", usage = "decode(bytes, characters)", doc = "The text that a BINARY holds in a character set.")
@Example(sql = "decode(unhex('E5'), 'ISO-8859-1')", result = "å")
public final class CharacterSets implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(2, 2);
        boolean encodes = call.name().equals("encode");
        Type from = encodes ? PrimitiveType.STRING : PrimitiveType.BINARY;
        if (!call.converts(0, from) || !call.converts(1, PrimitiveType.STRING)) {
            throw call.wrongArguments("It takes a " + from + " value and the name of a character set.");
        }
        return call.bound(encodes ? PrimitiveType.BINARY : PrimitiveType.STRING, from, PrimitiveType.STRING)
                .failingIf(true);
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        boolean encodes = function.name().equals("encode");
        return (arguments, size, scratch) -> {
            BytesVector values = (BytesVector) arguments[0].flatten(scratch);
            Operand names = Operand.of(arguments[1], scratch);
            BytesVector spelled = (BytesVector) names.vector();
            Charset constant = names.isConstant() ? named(spelled.string(0)) : null;
            if (StandardCharsets.UTF_8.equals(constant) && allPlain(values)) {
                return values;
            }
            BytesBuilder out = new BytesBuilder();
            for (int row = 0; row < size; row++) {
                if (values.isNull(row) || spelled.isNull(row & names.mask())) {
                    out.appendNull();
                    continue;
                }
                Charset charset = constant != null ? constant : named(spelled.string(row));
                if (charset.equals(StandardCharsets.UTF_8) && isPlain(values, row)) {
                    out.append(values, row);
                } else if (encodes) {
                    encode(values.string(row), charset, out);
                } else {
                    decode(ByteBuffer.wrap(values.data(), values.starts()[row], values.length(row)), charset, out);
                }
            }
            return out.build();
        };
    }

    private static boolean allPlain(BytesVector values) {
        for (int row = 0; row < values.size(); row++) {
            if (!isPlain(values, row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPlain(BytesVector values, int row) {
        int start = values.starts()[row];
        int end = values.ends()[row];
        return Texts.isAscii(values.data(), start, end) || PlainText.is(values.data(), start, end);
    }

    private static Charset named(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new SkepException(
                            ErrorCode.INVALID_VALUE,
                            "There is no character set '" + name + "'",
                            "Try UTF-8, UTF-16 or ISO-8859-1.")
                    .causedBy(e);
        }
    }

    private static void encode(String text, Charset charset, BytesBuilder out) {
        try {
            ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(text));
            int length = bytes.remaining();
            bytes.get(out.room(length), out.position(), length);
            out.moveTo(out.position() + length);
            out.endValue();
        } catch (CharacterCodingException | UnsupportedOperationException e) {
            throw mismatch("'" + text + "' cannot be written in " + charset.name())
                    .causedBy(e);
        }
    }

    private static void decode(ByteBuffer bytes, Charset charset, BytesBuilder out) {
        try {
            out.appendString(charset.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            throw mismatch("A value is not valid " + charset.name()).causedBy(e);
        }
    }

    private static SkepException mismatch(String problem) {
        return new SkepException(ErrorCode.INVALID_VALUE, problem, "Check the character set.");
    }
}
