package dev.skep.formats.orc;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.UnionType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.evolution.Conversion;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/// Builds the reader that gives one of a stripe's columns the type that its table has now.
final class ReaderFactory {
    private final Stripe stripe;
    private final Environment environment;
    private final boolean hybridCalendar;
    private final String columnName;

    ReaderFactory(Stripe stripe, Environment environment, boolean hybridCalendar, String columnName) {
        this.stripe = stripe;
        this.environment = environment;
        this.hybridCalendar = hybridCalendar;
        this.columnName = columnName;
    }

    /// As [#reader], where `wanted` may be the struct `declared` without some of its members.
    ColumnReader narrowed(@Nullable OrcType stored, Type wanted, Type declared, int positionalLevels) {
        return stored != null && stored.type() instanceof StructType && wanted instanceof StructType struct
                ? structReader(stored, struct, (StructType) declared, positionalLevels)
                : reader(stored, wanted, positionalLevels);
    }

    /// @param stored null if the file lacks the column
    /// @param positionalLevels how many levels of nesting, from this one down, match struct members by position
    ColumnReader reader(@Nullable OrcType stored, Type wanted, int positionalLevels) {
        if (stored == null || wanted == PrimitiveType.VOID) {
            FlatVector nothing = Values.vectorOf(wanted, null);
            return (count, _) -> new ConstantVector(count, nothing);
        }
        int column = stored.column();
        List<OrcType> children = stored.children();
        int deeper = positionalLevels - 1;
        return switch (stored.type()) {
            case ArrayType _
            when wanted instanceof ArrayType array ->
                new ListReader(stripe, column, reader(children.getFirst(), array.element(), deeper));
            case MapType _
            when wanted instanceof MapType map -> {
                List<ColumnReader> sides = readers(children, List.of(map.key(), map.value()), deeper);
                yield new ListReader(stripe, column, (count, nulls) -> StructReader.read(sides, count, nulls));
            }
            case UnionType _
            when wanted instanceof UnionType union && union.alternatives().size() >= children.size() ->
                new UnionReader(stripe, column, readers(children, union.alternatives(), deeper));
            case StructType _
            when wanted instanceof StructType struct -> structReader(stored, struct, struct, positionalLevels);
            case DecimalType _ when wanted instanceof DecimalType decimal -> new DecimalReader(stripe, column, decimal);
            default -> convertingReader(stored, wanted);
        };
    }

    private List<ColumnReader> readers(List<OrcType> stored, List<Type> wanted, int positionalLevels) {
        List<ColumnReader> readers = new ArrayList<>();
        for (int i = 0; i < wanted.size(); i++) {
            readers.add(reader(i < stored.size() ? stored.get(i) : null, wanted.get(i), positionalLevels));
        }
        return readers;
    }

    private ColumnReader structReader(OrcType stored, StructType wanted, StructType declared, int positionalLevels) {
        FieldMatcher matcher = new FieldMatcher(stored);
        List<ColumnReader> fields = new ArrayList<>();
        int position = 0;
        for (Field field : wanted.fields()) {
            while (!declared.fields().get(position).name().equals(field.name())) {
                position++;
            }
            OrcType member = matcher.find(position, field.name(), positionalLevels > 0);
            fields.add(narrowed(
                    member, field.type(), declared.fields().get(position++).type(), positionalLevels - 1));
        }
        return new StructReader(stripe, stored.column(), fields);
    }

    private ColumnReader convertingReader(OrcType stored, Type wanted) {
        Conversion conversion = Conversion.between(stored.type(), wanted, Conversion.Dialect.ORC, environment);
        if (conversion == null) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    "Cannot read %s: for column %s it holds %s where the table has %s"
                            .formatted(stripe.file().name(), columnName, stored.type(), wanted),
                    "Declare the columns with the file's types. They are matched by position, unless the table has"
                            + " 'orc.force.positional.evolution'='false'.");
        }
        ColumnReader plain = primitiveReader(stored);
        return (count, nulls) -> conversion.apply(plain.read(count, nulls));
    }

    private ColumnReader primitiveReader(OrcType stored) {
        int column = stored.column();
        if (stored.type() instanceof DecimalType decimal) {
            return new DecimalReader(stripe, column, decimal);
        }
        if (stored.type() == PrimitiveType.BOOLEAN) {
            return new BooleanReader(stripe, column);
        }
        return switch (stored.type().layout()) {
            case LONG -> new IntegerReader(stripe, stored, hybridCalendar);
            case DOUBLE -> new RealReader(stripe, stored);
            case WIDE -> new TimestampReader(stripe, stored, TimeZone.getTimeZone(environment.zone()), hybridCalendar);
            case BYTES ->
                stripe.hasDictionary(column) ? new DictionaryReader(stripe, stored) : new BytesReader(stripe, stored);
            case ARRAY, STRUCT -> throw new IllegalArgumentException(stored.type() + " is nested");
        };
    }
}
