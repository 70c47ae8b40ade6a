package dev.skep.session.metadata;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.skep.core.Lists;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.VarcharType;
import dev.skep.functions.Coercions;
import dev.skep.metastore.Database;
import dev.skep.metastore.SessionCatalog;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableType;
import dev.skep.metastore.ViewText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The database `information_schema`, whose views list the catalog's present contents.
public final class InformationSchema implements BuiltInDatabase {
    private static final String CATALOG = "default";

    /// Made at first use, which few processes reach.
    private static final class Views {
        static final Map<String, View> BY_NAME = Map.of(
                "schemata", view("catalog_name schema_name schema_owner"),
                "tables", view("table_catalog table_schema table_name table_type is_insertable_into is_typed"),
                "views",
                        view(
                                "table_catalog table_schema table_name view_definition is_updatable:boolean is_insertable_into:boolean"),
                "columns", view("""
                    table_catalog table_schema table_name column_name ordinal_position:int column_default is_nullable
                    data_type character_maximum_length:int numeric_precision:int numeric_scale:int"""));

        private static View view(String heading) {
            return new View(
                    Lists.map(Listing.fields(heading), field -> new TableColumn(field.name(), field.type())), null);
        }
    }

    @Override
    public String name() {
        return "information_schema";
    }

    @Override
    public String comment() {
        return "Describes the catalog";
    }

    /// Hive's own reads tables of a kind that Skep lacks.
    @Override
    public boolean hidesStored() {
        return true;
    }

    @Override
    public Map<String, View> views() {
        return Views.BY_NAME;
    }

    @Override
    public void write(String view, SessionCatalog catalog, OutputStream out) throws IOException {
        try (JsonGenerator json = new JsonFactory().setRootValueSeparator("\n").createGenerator(out)) {
            Lines lines =
                    new Lines(json, Objects.requireNonNull(views().get(view)).columns());
            for (String database : catalog.databaseNames()) {
                switch (view) {
                    case "schemata" -> writeSchema(catalog, database, lines);
                    case "tables" -> writeTables(catalog, database, lines);
                    case "views" -> writeViews(catalog, database, lines);
                    default -> writeColumns(catalog, database, lines);
                }
            }
        }
    }

    private static void writeSchema(SessionCatalog catalog, String name, Lines lines) throws IOException {
        if (catalog.database(name).orElse(null) instanceof Database database) {
            lines.add(CATALOG, name, database.owner().name());
        }
    }

    private static void writeTables(SessionCatalog catalog, String database, Lines lines) throws IOException {
        for (Map.Entry<String, TableType> table : catalog.storedTables(database).entrySet()) {
            boolean view = hasQuery(table.getValue());
            lines.add(CATALOG, database, table.getKey(), view ? "VIEW" : "BASE_TABLE", view ? "NO" : "YES", "NO");
        }
    }

    private static void writeViews(SessionCatalog catalog, String database, Lines lines) throws IOException {
        Map<String, TableType> types = catalog.storedTables(database);
        types.values().removeIf(type -> !hasQuery(type));
        for (Table view : catalog.shared().tables(database, types.keySet())) {
            if (view.view() instanceof ViewText text) {
                lines.add(CATALOG, database, view.name(), text.original(), false, false);
            }
        }
    }

    private static boolean hasQuery(TableType type) {
        return type == TableType.VIRTUAL_VIEW || type == TableType.MATERIALIZED_VIEW;
    }

    private static void writeColumns(SessionCatalog catalog, String database, Lines lines) throws IOException {
        for (Table table :
                catalog.shared().tables(database, catalog.storedTables(database).keySet())) {
            List<TableColumn> columns = table.allColumns();
            for (int i = 0; i < columns.size(); i++) {
                writeColumn(table, columns.get(i), i, lines);
            }
        }
    }

    private static void writeColumn(Table table, TableColumn column, int position, Lines lines) throws IOException {
        Type type = column.type();
        Integer length = switch (type) {
            case CharType text -> text.length();
            case VarcharType text -> text.length();
            default -> null;
        };
        DecimalType exact = Types.isInteger(type) || type instanceof DecimalType ? Coercions.asDecimal(type) : null;
        lines.add(
                CATALOG,
                table.database(),
                table.name(),
                column.name(),
                position,
                Metadata.defaultOf(table, column),
                Metadata.isNullable(table, column) ? "YES" : "NO",
                type.toString(),
                length,
                exact == null ? null : exact.precision(),
                exact == null ? null : exact.scale());
    }

    private record Lines(JsonGenerator json, List<TableColumn> columns) {
        /// @param values text, numbers and booleans
        void add(@Nullable Object... values) throws IOException {
            json.writeStartObject();
            for (int i = 0; i < values.length; i++) {
                if (values[i] != null) {
                    json.writeObjectField(columns.get(i).name(), values[i]);
                }
            }
            json.writeEndObject();
        }
    }
}
