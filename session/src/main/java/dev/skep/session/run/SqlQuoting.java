package dev.skep.session.run;

import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Writes names, text and types so that the parser reads them back unchanged.
public final class SqlQuoting {
    private SqlQuoting() {}

    public static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String names(List<String> names) {
        return String.join(",", Lists.map(names, SqlQuoting::name));
    }

    public static String qualified(String database, String table) {
        return name(database) + "." + name(table);
    }

    public static String text(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int named = "'\\\t\n\r".indexOf(c);
            if (named >= 0) {
                quoted.append('\\').append("'\\tnr".charAt(named));
            } else if (c < ' ' || text.startsWith("${", i)) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('\'').toString();
    }

    public static String type(Type type) {
        return switch (type) {
            case ArrayType array -> "array<" + type(array.element()) + ">";
            case MapType map -> "map<" + type(map.key()) + "," + type(map.value()) + ">";
            case StructType struct ->
                "struct<"
                        + String.join(
                                ", ",
                                Lists.map(struct.fields(), field -> name(field.name()) + ":" + type(field.type())))
                        + ">";
            case UnionType union ->
                "uniontype<" + String.join(",", Lists.map(union.alternatives(), SqlQuoting::type)) + ">";
            case PrimitiveType _, DecimalType _, CharType _, VarcharType _ -> type.toString();
        };
    }

    /// What follows `FROM` to read a table, or one partition of it.
    public static String rowsOf(Table table, @Nullable Partition partition) {
        StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        for (int i = 0; partition != null && i < partition.values().size(); i++) {
            TableColumn key = table.partitionKeys().get(i);
            String value = partition.values().get(i);
            String equal = name(key.name()) + " = CAST(" + text(value) + " AS " + type(key.type()) + ")";
            conditions.add(
                    value.equals(PartitionNames.DEFAULT_VALUE)
                            ? "(" + name(key.name()) + " IS NULL OR " + equal + ")"
                            : equal);
        }
        return qualified(table.database(), table.name()) + conditions;
    }

    /// What follows `INSERT INTO TABLE`.
    ///
    /// @param values of the first partition keys; the others are dynamic
    public static String destination(Table table, List<String> values) {
        StringJoiner spec = new StringJoiner(", ", " PARTITION (", ")").setEmptyValue("");
        for (int i = 0; i < table.partitionKeys().size(); i++) {
            spec.add(
                    name(table.partitionKeys().get(i).name()) + (i < values.size() ? " = " + text(values.get(i)) : ""));
        }
        return qualified(table.database(), table.name()) + spec;
    }
}
