package dev.skep.formats.avro;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.Layout;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.Damage;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.serde.ByteCursor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/// Matches the schema that a file was written with to the table's types, and builds the readers.
///
/// The table's own schema, called `expected`, adds only defaults, aliases and the names of a union's alternatives.
/// As in Avro, a mismatch is an error only once such a value is met.
final class Resolver {
    private final Skipper skipper;
    private final ScalarReaders scalars;
    private final Environment environment;

    Resolver(Provenance provenance, Skipper skipper, Environment environment) {
        this.skipper = skipper;
        this.scalars = new ScalarReaders(provenance, environment);
        this.environment = environment;
    }

    /// Reads records into a struct of `members`.
    ValueReader record(Schema written, @Nullable Schema expected, List<Field> members) {
        Schema[] stored = written.getFields().stream().map(Schema.Field::schema).toArray(Schema[]::new);
        @Nullable ValueReader[] readers = new ValueReader[stored.length];
        int[] targets = new int[stored.length];
        @Nullable FlatVector[] defaults = new FlatVector[members.size()];
        for (int i = 0; i < members.size(); i++) {
            Field member = members.get(i);
            Schema.Field declared = expected == null ? null : Schemas.field(expected, member.name());
            Schema.Field source = find(written, member.name(), declared);
            if (source != null && readers[source.pos()] == null) {
                readers[source.pos()] = reader(source.schema(), declared == null ? null : declared.schema(), member);
                targets[source.pos()] = i;
            } else if (source != null) {
                throw new Damage("its field " + source.name() + " matches two of the table's");
            } else if (declared != null && declared.hasDefaultValue()) {
                defaults[i] = defaultValue(declared, member);
            }
        }
        int[] defaulted = IntStream.range(0, defaults.length)
                .filter(i -> defaults[i] != null)
                .toArray();
        return (in, out) -> {
            StructBuilder struct = (StructBuilder) out;
            for (int i = 0; i < readers.length; i++) {
                ValueReader reader = readers[i];
                if (reader == null) {
                    skipper.skip(stored[i], in);
                } else {
                    reader.read(in, struct.field(targets[i]));
                }
            }
            for (int i : defaulted) {
                struct.field(i).append(Objects.requireNonNull(defaults[i]), 0);
            }
            struct.endStruct();
        };
    }

    private static Schema.@Nullable Field find(Schema written, String name, Schema.@Nullable Field declared) {
        Schema.Field found = Schemas.field(written, declared == null ? name : declared.name());
        for (String alias : declared == null ? Set.<String>of() : declared.aliases()) {
            found = found == null ? Schemas.field(written, alias) : found;
        }
        return found;
    }

    /// The library turns the default's JSON into bytes, which then read like any others.
    private FlatVector defaultValue(Schema.Field declared, Field member) {
        VectorBuilder value = VectorBuilder.of(member.type());
        if (declared.defaultVal() == JsonProperties.NULL_VALUE) {
            value.appendNull();
            return value.build();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<Object>(declared.schema())
                    .write(
                            new GenericData().getDefaultValue(declared),
                            EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException | RuntimeException e) {
            throw Schemas.invalid("has a default for " + declared.name() + " that is not of its type")
                    .causedBy(e);
        }
        Provenance plain = new Provenance(Provenance.OWN_NOTES, ReadOptions.of(environment));
        new Resolver(plain, skipper, environment)
                .reader(declared.schema(), null, member)
                .read(new ByteCursor(bytes.toByteArray(), 0, bytes.size()), value);
        return value.build();
    }

    /// @param target the type to read as, with the name of the column or member that holds it
    private ValueReader reader(Schema written, @Nullable Schema expected, Field target) {
        if (written.getType() == Schema.Type.NULL) {
            return (_, out) -> out.appendNull();
        }
        if (written.isUnion()) {
            ValueReader[] branches = written.getTypes().stream()
                    .map(branch -> target.type() instanceof UnionType union && branch.getType() != Schema.Type.NULL
                            ? alternative(
                                    branch, Schemas.alternatives(written).indexOf(branch), expected, union, target)
                            : reader(branch, expected, target))
                    .toArray(ValueReader[]::new);
            return (in, out) -> branches[Skipper.readIndex(in, branches.length)].read(in, out);
        }
        Schema same = expected == null ? null : ofKind(expected, written.getType());
        ValueReader reader = switch (target.type()) {
            case UnionType union -> alternative(written, 0, expected, union, target);
            case StructType struct ->
                written.getType() == Schema.Type.RECORD ? record(written, same, struct.fields()) : null;
            case ArrayType array ->
                written.getType() == Schema.Type.ARRAY ? array(written, same, array, target.name()) : null;
            case MapType map -> written.getType() == Schema.Type.MAP ? map(written, same, map, target.name()) : null;
            case PrimitiveType _, DecimalType _, CharType _, VarcharType _ -> scalars.of(written, same, target.type());
        };
        return reader != null ? reader : mismatch(written, target);
    }

    private static @Nullable Schema ofKind(Schema schema, Schema.Type kind) {
        return Schemas.alternatives(schema).stream()
                .filter(each -> each.getType() == kind)
                .findFirst()
                .orElse(null);
    }

    private ValueReader array(Schema written, @Nullable Schema expected, ArrayType type, String name) {
        return items(reader(
                written.getElementType(),
                expected == null ? null : expected.getElementType(),
                new Field(name, type.element())));
    }

    private ValueReader map(Schema written, @Nullable Schema expected, MapType type, String name) {
        if (!Types.isText(type.key())) {
            return mismatch(written, new Field(name, type));
        }
        ValueReader keys = reader(Schema.create(Schema.Type.STRING), null, new Field(name, type.key()));
        ValueReader values = reader(
                written.getValueType(),
                expected == null ? null : expected.getValueType(),
                new Field(name, type.value()));
        ValueReader maps = items((in, out) -> {
            StructBuilder entries = (StructBuilder) out;
            keys.read(in, entries.field(0));
            values.read(in, entries.field(1));
            entries.endStruct();
        });
        return environment.has(Quirk.AVRO_MAP_ORDER) ? inHashOrder(maps, type) : maps;
    }

    private static ValueReader inHashOrder(ValueReader maps, MapType type) {
        return (in, out) -> {
            VectorBuilder one = VectorBuilder.of(type);
            maps.read(in, one);
            StructVector entries = (StructVector) ((ArrayVector) one.build()).elements();
            Map<String, Integer> order = new HashMap<>();
            for (int i = 0; i < entries.size(); i++) {
                order.put(
                        String.valueOf(Values.get(
                                PrimitiveType.STRING, entries.fields().getFirst(), i)),
                        i);
            }
            ArrayBuilder ordered = (ArrayBuilder) out;
            order.values().forEach(entry -> ordered.elements().append(entries, entry));
            ordered.endArray();
        };
    }

    private ValueReader items(ValueReader item) {
        return (in, out) -> {
            ArrayBuilder arrays = (ArrayBuilder) out;
            for (long count = skipper.readCount(in); count > 0; count = count > 1 ? count - 1 : skipper.readCount(in)) {
                item.read(in, arrays.elements());
            }
            arrays.endArray();
        };
    }

    /// Reads one of the file's alternatives, which has `position` among them, as the union's that suits it best.
    private ValueReader alternative(
            Schema written, int position, @Nullable Schema expected, UnionType union, Field target) {
        List<Schema> declared = expected == null ? List.of() : Schemas.alternatives(expected);
        boolean named = declared.size() == union.alternatives().size();
        int best = -1;
        int bestScore = 0;
        for (int i = 0; i < union.alternatives().size(); i++) {
            boolean sameName = named && declared.get(i).getFullName().equals(written.getFullName());
            int likeness = sameName ? 3 : likeness(written, union.alternatives().get(i));
            int score = likeness == 0 ? 0 : 2 * likeness + (i == position ? 1 : 0);
            if (score > bestScore) {
                best = i;
                bestScore = score;
            }
        }
        if (best < 0) {
            return mismatch(written, target);
        }
        int tag = best;
        ValueReader value = reader(
                written,
                named ? declared.get(tag) : null,
                new Field(target.name(), union.alternatives().get(tag)));
        return (in, out) -> {
            StructBuilder members = (StructBuilder) out;
            ((LongBuilder) members.field(0)).appendLong(tag);
            value.read(in, members.field(tag + 1));
            members.endStruct();
        };
    }

    /// 2 if values of `type` are stored as such, 1 if Avro promotes such values to it, and otherwise 0.
    private static int likeness(Schema written, Type type) {
        Schema.Type kind = written.getType();
        if (TypeSchemas.kind(type)
                == (kind == Schema.Type.ENUM
                        ? Schema.Type.STRING
                        : kind == Schema.Type.FIXED ? Schema.Type.BYTES : kind)) {
            return 2;
        }
        boolean promotes = switch (kind) {
            case INT -> type == PrimitiveType.BIGINT || Types.isFloatingPoint(type);
            case LONG, FLOAT -> Types.isFloatingPoint(type);
            case STRING, BYTES -> type.layout() == Layout.BYTES;
            default -> false;
        };
        return promotes ? 1 : 0;
    }

    private static ValueReader mismatch(Schema written, Field target) {
        return (_, _) -> {
            throw new Damage("it holds " + Schemas.describe(written) + " values for " + target.name()
                    + ", which cannot be read as " + target.type());
        };
    }
}
