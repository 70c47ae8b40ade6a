package dev.skep.sql.parser;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.sql.parser.HiveQlParser.*;
import dev.skep.sql.tree.Buckets;
import dev.skep.sql.tree.ColumnDefinition;
import dev.skep.sql.tree.ColumnOrder;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.RowFormat;
import dev.skep.sql.tree.Skew;
import dev.skep.sql.tree.StoredAs;
import dev.skep.sql.tree.TableOptions;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds the clauses that say how rows are stored, and the other small ones that many statements share.
final class StorageBuilder {
    private StorageBuilder() {}

    static @Nullable String comment(@Nullable CommentContext rule) {
        return rule == null ? null : Literals.string(rule.STRING());
    }

    static @Nullable String location(@Nullable LocationContext rule) {
        return rule == null ? null : Literals.string(rule.STRING());
    }

    static Map<String, String> properties(@Nullable TablePropertiesContext rule) {
        return rule == null ? Map.of() : properties(rule.properties());
    }

    static Map<String, String> properties(@Nullable SerdePropertiesContext rule) {
        return rule == null ? Map.of() : properties(rule.properties());
    }

    static Map<String, String> properties(@Nullable PropertiesContext rule) {
        if (rule == null) {
            return Map.of();
        }
        Map<String, String> properties = new LinkedHashMap<>();
        for (PropertyContext property : rule.property()) {
            if (property.text == null) {
                throw SyntaxErrors.at(Positions.of(property), "this property has no value", "Write 'key' = 'value'.");
            }
            properties.put(Literals.string(property.key), Literals.string(property.text));
        }
        return Collections.unmodifiableMap(properties);
    }

    static List<String> keys(PropertiesContext rule) {
        return Lists.map(rule.property(), property -> Literals.string(property.key));
    }

    static @Nullable RowFormat rowFormat(@Nullable RowFormatContext rule) {
        if (rule == null) {
            return null;
        }
        if (rule.serde != null) {
            return new RowFormat(Literals.string(rule.serde), properties(rule.serdeProperties()));
        }
        Map<String, String> properties = new LinkedHashMap<>();
        put(properties, "field.delim", rule.field);
        put(properties, "serialization.format", rule.field);
        put(properties, "escape.delim", rule.escape);
        put(properties, "collection.delim", rule.item);
        put(properties, "mapkey.delim", rule.key);
        put(properties, "line.delim", rule.line);
        put(properties, "serialization.null.format", rule.marker);
        return new RowFormat(null, Collections.unmodifiableMap(properties));
    }

    private static void put(Map<String, String> properties, String key, @Nullable Token value) {
        if (value != null) {
            properties.put(key, Literals.string(value));
        }
    }

    static @Nullable StoredAs storedAs(@Nullable StoredAsContext rule) {
        return rule == null ? null : fileFormat(rule.fileFormat());
    }

    static StoredAs fileFormat(FileFormatContext rule) {
        return rule.identifier() != null
                ? new StoredAs.Named(Names.identifier(rule.identifier()))
                : new StoredAs.Classes(
                        Literals.string(rule.input), Literals.string(rule.output), Literals.optionalString(rule.serde));
    }

    static TableOptions options(
            @Nullable CommentContext comment,
            List<ColumnDefinition> partitionColumns,
            List<Identifier> partitionNames,
            @Nullable Buckets buckets,
            @Nullable Skew skew,
            StorageContext rule) {
        return new TableOptions(
                comment(comment),
                partitionColumns,
                partitionNames,
                buckets,
                skew,
                rowFormat(rule.rowFormat()),
                rule.storedBy() != null ? handler(rule.storedBy()) : storedAs(rule.storedAs()),
                location(rule.location()),
                properties(rule.tableProperties()));
    }

    private static StoredAs handler(StoredByContext rule) {
        String name = rule.handler != null ? Names.identifier(rule.handler).text() : Literals.string(rule.STRING());
        return new StoredAs.Handler(
                name, properties(rule.serdeProperties()), Names.optional(rule.format), Positions.of(rule));
    }

    static @Nullable Buckets buckets(@Nullable BucketsContext rule) {
        if (rule == null) {
            return null;
        }
        return new Buckets(
                Names.list(rule.identifierList()),
                columnOrders(rule.columnOrders()),
                rule.NUMBER() == null ? -1 : Literals.smallNumber(rule.NUMBER()));
    }

    static List<ColumnOrder> columnOrders(@Nullable OrderByColumnsContext rule) {
        return rule == null ? List.of() : columnOrders(rule.columnOrders());
    }

    private static List<ColumnOrder> columnOrders(@Nullable ColumnOrdersContext rule) {
        return rule == null ? List.of() : Lists.map(rule.columnOrder(), StorageBuilder::columnOrder);
    }

    private static ColumnOrder columnOrder(ColumnOrderContext rule) {
        boolean descending = rule.DESC() != null;
        if (rule.NULLS() != null && (rule.LAST() != null) != descending) {
            throw SkepException.notSupported(
                    Positions.of(rule), "An order other than ASC NULLS FIRST or DESC NULLS LAST");
        }
        return new ColumnOrder(Names.identifier(rule.identifier()), descending);
    }
}
