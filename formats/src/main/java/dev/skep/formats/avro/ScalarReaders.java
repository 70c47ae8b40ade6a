package dev.skep.formats.avro;

import dev.skep.core.Environment;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Texts;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.HybridCalendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import dev.skep.formats.Damage;
import dev.skep.formats.evolution.Clock;
import dev.skep.formats.evolution.Conversion;
import dev.skep.formats.serde.StoredDecimals;
import dev.skep.formats.serde.StoredTimes;
import java.time.ZoneOffset;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// Readers of Avro's primitive, enum and fixed values. A value that does not fit its column is NULL.
final class ScalarReaders {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final Provenance provenance;
    private final Environment environment;

    ScalarReaders(Provenance provenance, Environment environment) {
        this.provenance = provenance;
        this.environment = environment;
    }

    /// Null if such values cannot be read as `type`.
    ///
    /// @param expected the table's schema for the value, whose logical type stands in if the file has none
    @Nullable
    ValueReader of(Schema written, @Nullable Schema expected, Type type) {
        Schema meant = expected != null && Schemas.logicalType(written).isEmpty() ? expected : written;
        try {
            return switch (written.getType()) {
                case BOOLEAN ->
                    as(
                            PrimitiveType.BOOLEAN,
                            type,
                            (in, out) -> ((LongBuilder) out).appendLong(in.readByte() != 0 ? 1 : 0));
                case INT, LONG -> integers(Schemas.logicalType(meant), type);
                case FLOAT ->
                    as(
                            type == PrimitiveType.DOUBLE ? type : PrimitiveType.FLOAT,
                            type,
                            (in, out) -> ((DoubleBuilder) out)
                                    .appendDouble(Float.intBitsToFloat(Integer.reverseBytes(in.readInt()))));
                case DOUBLE ->
                    as(
                            PrimitiveType.DOUBLE,
                            type,
                            (in, out) -> ((DoubleBuilder) out)
                                    .appendDouble(Double.longBitsToDouble(Long.reverseBytes(in.readLong()))));
                case STRING -> bytes(-1, type);
                case BYTES -> decimalsOrBytes(-1, meant, type);
                case FIXED -> decimalsOrBytes(written.getFixedSize(), meant, type);
                case ENUM -> symbols(written, expected, type);
                case NULL, UNION, ARRAY, MAP, RECORD -> null;
            };
        } catch (SkepException e) {
            throw new Damage("its schema has a decimal whose precision or scale is not valid", e);
        }
    }

    private @Nullable ValueReader integers(String logical, Type type) {
        boolean timestamps = logical.contains("timestamp-");
        boolean instants = type == PrimitiveType.TIMESTAMP_LOCAL_TZ && !logical.startsWith("local-");
        if (Types.isInteger(type)) {
            int unused = switch ((PrimitiveType) type) {
                case TINYINT -> Long.SIZE - Byte.SIZE;
                case SMALLINT -> Long.SIZE - Short.SIZE;
                case INT -> Long.SIZE - Integer.SIZE;
                default -> 0;
            };
            return (in, out) -> {
                long value = in.readZigzag();
                appendIf(value << unused >> unused == value, value, out);
            };
        }
        if (type == PrimitiveType.FLOAT) {
            return (in, out) -> ((DoubleBuilder) out).appendDouble((float) in.readZigzag());
        }
        if (type == PrimitiveType.DOUBLE) {
            return (in, out) -> ((DoubleBuilder) out).appendDouble((double) in.readZigzag());
        }
        if (logical.equals("date") || (type == PrimitiveType.DATE && !timestamps)) {
            boolean hybrid = provenance.hasHybridCalendar();
            return as(PrimitiveType.DATE, type, (in, out) -> {
                long days = in.readZigzag();
                appendIf(StoredTimes.isDate(days), hybrid ? HybridCalendar.toProlepticDays(days) : days, out);
            });
        }
        if (timestamps || instants || type == PrimitiveType.TIMESTAMP) {
            return as(instants ? type : PrimitiveType.TIMESTAMP, type, timestamps(logical, instants));
        }
        return as(PrimitiveType.BIGINT, type, (in, out) -> ((LongBuilder) out).appendLong(in.readZigzag()));
    }

    private static void appendIf(boolean fits, long value, VectorBuilder out) {
        if (fits) {
            ((LongBuilder) out).appendLong(value);
        } else {
            out.appendNull();
        }
    }

    private ValueReader timestamps(String logical, boolean instants) {
        long perSecond = logical.endsWith("-nanos") ? NANOS_PER_SECOND : logical.endsWith("-micros") ? 1_000_000 : 1000;
        Clock clock = logical.startsWith("local-")
                ? new Clock(ZoneOffset.UTC, ZoneOffset.UTC, false, false)
                : provenance.clock(perSecond == 1000);
        return (in, out) -> {
            long ticks = in.readZigzag();
            long seconds = Math.floorDiv(ticks, perSecond);
            if (StoredTimes.isTime(seconds)) {
                ((WideBuilder) out)
                        .appendWide(
                                instants ? clock.instant(seconds) : clock.wallTime(seconds),
                                (ticks - seconds * perSecond) * (NANOS_PER_SECOND / perSecond));
            } else {
                out.appendNull();
            }
        };
    }

    /// @param size that of every value, or -1 if each states its own
    private @Nullable ValueReader decimalsOrBytes(int size, Schema schema, Type type) {
        if (type == PrimitiveType.BINARY || (!Schemas.isDecimal(schema) && !(type instanceof DecimalType))) {
            return bytes(size, type);
        }
        if (!Schemas.isDecimal(schema)) {
            return null;
        }
        int scale = Schemas.number(schema, "scale", 0);
        DecimalType decimal =
                type instanceof DecimalType wanted ? wanted : new DecimalType(DecimalType.MAX_PRECISION, scale);
        return as(
                decimal,
                type,
                (in, out) -> StoredDecimals.append(decimal, in, size < 0 ? in.readZigzag() : size, scale, out));
    }

    private @Nullable ValueReader bytes(int size, Type type) {
        Type text = type.layout() == Layout.BYTES ? type : PrimitiveType.STRING;
        return as(text, type, (in, out) -> {
            int start = in.take(size < 0 ? in.readZigzag() : size);
            ((BytesBuilder) out).appendBytes(in.data(), start, Texts.endAs(text, in.data(), start, in.position()));
        });
    }

    /// A symbol that the table's enum lacks becomes that enum's default, if it has one.
    private @Nullable ValueReader symbols(Schema written, @Nullable Schema expected, Type type) {
        Conversion conversion = conversion(PrimitiveType.STRING, type);
        if (conversion == null) {
            return null;
        }
        BytesBuilder names = new BytesBuilder();
        for (String symbol : written.getEnumSymbols()) {
            String replacement = expected == null || expected.hasEnumSymbol(symbol) ? null : expected.getEnumDefault();
            names.appendString(replacement == null ? symbol : replacement);
        }
        FlatVector values = conversion.apply(names.build());
        return (in, out) -> out.append(values, Skipper.readIndex(in, values.size()));
    }

    /// Values that `reader` gives as `stored`. Only a change of type that Avro itself would refuse takes the slow way.
    private @Nullable ValueReader as(Type stored, Type type, ValueReader reader) {
        if (stored.equals(type)) {
            return reader;
        }
        Conversion conversion = conversion(stored, type);
        if (conversion == null) {
            return null;
        }
        return (in, out) -> {
            VectorBuilder one = VectorBuilder.of(stored);
            reader.read(in, one);
            out.append(conversion.apply(one.build()), 0);
        };
    }

    private @Nullable Conversion conversion(Type from, Type to) {
        return to == PrimitiveType.VOID ? null : Conversion.between(from, to, Conversion.Dialect.TEXT, environment);
    }
}
