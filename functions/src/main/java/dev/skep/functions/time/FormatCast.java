package dev.skep.functions.time;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Texts;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;

/// `CAST(value AS type FORMAT pattern)`. The analyzer passes the type as a NULL in the third argument.
@Declare(
        name = "cast_format",
        usage = "CAST(value AS type FORMAT pattern)",
        doc =
                "A date or timestamp as text, or text as one, by an [SQL:2016 pattern](time-patterns.md). Text that does not fit the pattern is NULL.")
@Example(sql = "CAST('5 Jan 2024' AS DATE FORMAT 'DD MON YYYY')", result = "2024-01-05")
public final class FormatCast implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        if (call.arity() != 3) {
            throw call.wrongArguments("Write CAST(value AS type FORMAT 'pattern').");
        }
        Type from = call.type(0);
        Type to = call.type(2);
        boolean reads = to == PrimitiveType.DATE || to == PrimitiveType.TIMESTAMP;
        if (!(reads || Types.isText(to))
                || !(from == PrimitiveType.VOID || (reads ? Types.isText(from) : Coercions.isDateOrTime(from)))) {
            throw new SkepException(
                    ErrorCode.WRONG_ARGUMENTS,
                    "A CAST from " + from + " to " + to + " cannot have a FORMAT",
                    "FORMAT is for casts between text and DATE or TIMESTAMP.");
        }
        SqlPattern pattern = SqlPattern.of(call.constant(1, String.class, "a pattern"));
        if (reads) {
            pattern.checkReadable();
        } else {
            pattern.checkWritable();
        }
        return call.bound(to, reads ? PrimitiveType.STRING : PrimitiveType.TIMESTAMP, PrimitiveType.STRING, to)
                .acceptingNulls();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        SqlPattern pattern = SqlPattern.of(
                (String) Objects.requireNonNull(function.constants().get(1)));
        SqlPatternReader reader = new SqlPatternReader(pattern, UnixTime.today(environment));
        Type to = function.resultType();
        StringBuilder text = new StringBuilder();
        return (arguments, size, scratch) -> {
            FlatVector values = arguments[0].flatten(scratch);
            VectorBuilder out = VectorBuilder.of(to);
            for (int i = 0; i < size; i++) {
                if (values.isNull(i)) {
                    out.appendNull();
                } else if (out instanceof BytesBuilder texts) {
                    text.setLength(0);
                    SqlPatternWriter.write(
                            pattern,
                            LocalDateTime.ofEpochSecond(
                                    Ordering.high(values, i), (int) Ordering.low(values, i), ZoneOffset.UTC),
                            text);
                    byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
                    texts.appendBytes(
                            bytes,
                            0,
                            to == PrimitiveType.STRING ? bytes.length : Texts.endAs(to, bytes, 0, bytes.length));
                } else {
                    LocalDateTime time = reader.read(((BytesVector) values).string(i));
                    Values.append(to, out, time != null && to == PrimitiveType.DATE ? time.toLocalDate() : time);
                }
            }
            return out.build();
        };
    }
}
