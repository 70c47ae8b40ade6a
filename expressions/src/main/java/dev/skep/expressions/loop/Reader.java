package dev.skep.expressions.loop;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.Operand;
import dev.skep.functions.catalog.RowMethod;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Moment;
import dev.skep.functions.row.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Gives the rows of one argument in the Java type that a method declares. Generated loops call it by name.
final class Reader {
    private static final int MOST_PARSED = 256;

    private enum Form {
        BYTES,
        MOMENT,
        VALUE,
        STRING,
        BYTE_ARRAY,
        BYTE,
        SHORT,
        INTEGER,
        FLOAT,
        PARSED,
        /// The object that `Values` uses.
        STANDARD
    }

    private final Type type;
    private final @Nullable Function<String, Object> parser;
    private final Form form;
    private final Bytes bytes = new Bytes();
    private final Moment moment = new Moment();
    private final Value value;
    private final Map<String, Object> parsed = new HashMap<>();

    private FlatVector vector = new LongVector(0, new long[0], null);
    private boolean constant;
    private boolean @Nullable [] nulls;
    private long[] longs = {};
    private long[] seconds = {};
    private double[] doubles = {};
    private byte[] data = {};
    private int[] starts = {};
    private int[] ends = {};

    Reader(Type type, RowMethod.Parameter parameter, Environment environment) {
        this.type = type;
        this.parser =
                parameter.role() == RowMethod.Role.PARSED ? Instances.parser(parameter.javaType(), environment) : null;
        this.value = new Value(type);
        this.form = parser != null
                ? Form.PARSED
                : switch (parameter.javaType().displayName()) {
                    case "Bytes" -> Form.BYTES;
                    case "Moment" -> Form.MOMENT;
                    case "Value" -> Form.VALUE;
                    case "String" -> Form.STRING;
                    case "byte[]" -> Form.BYTE_ARRAY;
                    case "Byte" -> Form.BYTE;
                    case "Short" -> Form.SHORT;
                    case "Integer" -> Form.INTEGER;
                    case "Float" -> Form.FLOAT;
                    default -> Form.STANDARD;
                };
    }

    void load(Operand operand) {
        vector = operand.vector();
        constant = operand.isConstant();
        nulls = vector.nulls();
        if (vector instanceof LongVector integers) {
            longs = integers.values();
        } else if (vector instanceof DoubleVector reals) {
            doubles = reals.values();
        } else if (vector instanceof WideVector wide) {
            seconds = wide.high();
            longs = wide.low();
        } else if (vector instanceof BytesVector strings) {
            data = strings.data();
            starts = strings.starts();
            ends = strings.ends();
        }
    }

    boolean isConstant() {
        return constant;
    }

    boolean readBoolean(int row) {
        return longs[row] != 0;
    }

    byte readByte(int row) {
        return (byte) longs[row];
    }

    short readShort(int row) {
        return (short) longs[row];
    }

    int readInt(int row) {
        return (int) longs[row];
    }

    long readLong(int row) {
        return longs[row];
    }

    float readFloat(int row) {
        return (float) doubles[row];
    }

    double readDouble(int row) {
        return doubles[row];
    }

    @Nullable
    Bytes readBytes(int row) {
        return isNull(row) ? null : bytes.point(data, starts[row], ends[row]);
    }

    @Nullable
    Moment readMoment(int row) {
        return isNull(row) ? null : moment.point(seconds[row], longs[row]);
    }

    @Nullable
    Value readValue(int row) {
        return isNull(row) ? null : value.point(vector, row);
    }

    @Nullable
    Object read(int row) {
        // Small enough to be inlined into the loops of varargs.
        return form == Form.VALUE ? readValue(row) : form == Form.BYTES ? readBytes(row) : readObject(row);
    }

    private @Nullable Object readObject(int row) {
        if (isNull(row)) {
            return null;
        }
        return switch (form) {
            case BYTES -> readBytes(row);
            case MOMENT -> readMoment(row);
            case VALUE -> readValue(row);
            case STRING -> readString(row);
            case BYTE_ARRAY -> Arrays.copyOfRange(data, starts[row], ends[row]);
            case BYTE -> readByte(row);
            case SHORT -> readShort(row);
            case INTEGER -> readInt(row);
            case FLOAT -> readFloat(row);
            case PARSED -> parse(readString(row));
            case STANDARD -> Values.get(type, vector, row);
        };
    }

    private boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    private String readString(int row) {
        return new String(data, starts[row], ends[row] - starts[row], StandardCharsets.UTF_8);
    }

    private Object parse(String text) {
        Object known = parsed.get(text);
        if (known == null) {
            if (parsed.size() == MOST_PARSED) {
                parsed.clear();
            }
            known = Objects.requireNonNull(parser).apply(text);
            parsed.put(text, known);
        }
        return known;
    }
}
