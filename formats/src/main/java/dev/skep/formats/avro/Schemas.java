package dev.skep.formats.avro;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// Parses Avro schemas and answers questions about them.
final class Schemas {
    static final String LOGICAL_TYPE = "logicalType";

    private Schemas() {}

    /// As in Hive, names and defaults are not held to the letter of the specification.
    static Schema parseRecord(String text) {
        Schema schema;
        try {
            schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(text);
        } catch (RuntimeException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw invalid("does not parse: "
                            + String.valueOf(cause.getMessage()).replaceAll("\\s*\\R\\s*", " "))
                    .causedBy(e);
        }
        if (schema.getType() != Schema.Type.RECORD) {
            throw invalid("must be a record, not " + schema.getType().getName());
        }
        return schema;
    }

    static SkepException invalid(String problem) {
        return new SkepException(
                ErrorCode.INVALID_STATEMENT,
                "The Avro schema " + problem,
                "Correct the table's " + AvroFormat.SCHEMA_LITERAL + " or the file at its " + AvroFormat.SCHEMA_URL
                        + ".");
    }

    /// Empty if there is none.
    static String logicalType(Schema schema) {
        return Objects.requireNonNullElse(schema.getProp(LOGICAL_TYPE), "").toLowerCase(Locale.ROOT);
    }

    static boolean isDecimal(Schema schema) {
        return logicalType(schema).equals("decimal");
    }

    /// A property such as a decimal's scale, which some writers quote.
    static int number(Schema schema, String property, int otherwise) {
        Object value = schema.getObjectProp(property);
        try {
            return value == null ? otherwise : Integer.parseInt(value.toString());
        } catch (NumberFormatException e) {
            throw invalid("has a " + property + " that is not a whole number").causedBy(e);
        }
    }

    /// The alternatives of a union without `null`, or else the schema itself.
    static List<Schema> alternatives(Schema schema) {
        return schema.isUnion()
                ? Lists.filter(schema.getTypes(), branch -> branch.getType() != Schema.Type.NULL)
                : List.of(schema);
    }

    /// The field that is called `name`, in that letter case if there is a choice.
    static Schema.@Nullable Field field(Schema record, String name) {
        Schema.Field exact = record.getField(name);
        return exact != null
                ? exact
                : record.getFields().stream()
                        .filter(field -> field.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(null);
    }

    /// A short name for messages.
    static String describe(Schema schema) {
        return logicalType(schema).isEmpty() ? schema.getType().getName() : logicalType(schema);
    }
}
