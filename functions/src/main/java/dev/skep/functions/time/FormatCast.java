package dev.skep.functions.time;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Texts;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Calendar;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
        TimeTemplate template = template(pattern);
        Bytes input = new Bytes();
        return (arguments, size, scratch) -> {
            FlatVector values = arguments[0].flatten(scratch);
            VectorBuilder out = VectorBuilder.of(to);
            for (int i = 0; i < size; i++) {
                if (values.isNull(i)) {
                    out.appendNull();
                } else if (template == null || !appendPlainly(template, values, i, input, to, out)) {
                    if (out instanceof BytesBuilder texts) {
                        text.setLength(0);
                        SqlPatternWriter.write(
                                pattern,
                                LocalDateTime.ofEpochSecond(
                                        Ordering.high(values, i), (int) Ordering.low(values, i), ZoneOffset.UTC),
                                text);
                        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
                        texts.appendBytes(bytes, 0, Texts.endAs(to, bytes, 0, bytes.length));
                    } else {
                        LocalDateTime time = reader.read(((BytesVector) values).string(i));
                        Values.append(to, out, time != null && to == PrimitiveType.DATE ? time.toLocalDate() : time);
                    }
                }
            }
            return out.build();
        };
    }

    /// Null unless the pattern has only numbers of a fixed width and punctuation.
    private static @Nullable TimeTemplate template(SqlPattern pattern) {
        StringBuilder letters = new StringBuilder();
        for (SqlPattern.Element element : pattern.elements()) {
            String same = switch (element.kind()) {
                case YEAR -> element.width() == 4 ? "yyyy" : "";
                case MONTH -> "MM";
                case DAY -> "dd";
                case HOUR -> "HH";
                case MINUTE -> "mm";
                case SECOND -> "ss";
                case SEPARATOR -> element.text().replace('\'', '?');
                default -> "";
            };
            boolean separator = element.kind() == SqlPattern.Kind.SEPARATOR;
            if (same.isEmpty() || (!separator && (!element.padded() || letters.indexOf(same) >= 0))) {
                return null;
            }
            letters.append(same);
        }
        return TimeTemplate.of(letters.toString());
    }

    private static boolean appendPlainly(
            TimeTemplate template, FlatVector values, int row, Bytes view, Type to, VectorBuilder out) {
        if (!(values instanceof BytesVector texts)) {
            return to == PrimitiveType.STRING && template.append(Ordering.high(values, row), 0, (BytesBuilder) out);
        }
        long seconds = template.read(view.point(texts.data(), texts.starts()[row], texts.ends()[row]));
        if (seconds == TimeTemplate.UNREAD) {
            return false;
        }
        if (out instanceof WideBuilder times) {
            times.appendWide(seconds, 0);
        } else {
            ((LongBuilder) out).appendLong(Math.floorDiv(seconds, Calendar.SECONDS_PER_DAY));
        }
        return true;
    }
}
