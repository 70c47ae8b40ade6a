package dev.skep.session.metadata;

import dev.skep.core.Lists;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.type.Types;
import dev.skep.core.type.VarcharType;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.FunctionKind;
import dev.skep.functions.catalog.Documentation;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.session.Cursor;
import dev.skep.session.access.Permissions;
import dev.skep.session.run.SessionState;
import dev.skep.session.run.Wildcards;
import dev.skep.session.show.FunctionHelp;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What a session can see of the catalog, in the columns and the order that [DatabaseMetaData] lays down.
///
/// A pattern is one of `SHOW TABLES LIKE`; a null or empty one keeps all. Skep has no catalogs, and a schema is a
/// database. Any thread may call, also while a statement runs.
public final class Metadata {
    /// Hive's listing of columns departs from JDBC's in its last names.
    public enum Dialect {
        JDBC("IS_AUTOINCREMENT IS_GENERATEDCOLUMN"),
        HIVE("IS_AUTO_INCREMENT");

        private final String lastColumns;

        Dialect(String lastColumns) {
            this.lastColumns = lastColumns;
        }
    }

    private static final String NO_CATALOG = "";

    private final SessionState session;

    public Metadata(SessionState session) {
        this.session = session;
    }

    public Cursor catalogs() {
        return new Listing("TABLE_CAT").cursor();
    }

    public Cursor schemas(@Nullable String pattern) {
        Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
        databases(pattern).forEach(name -> listing.add(name, NO_CATALOG));
        return listing.cursor();
    }

    public Cursor tableTypes() {
        return new Listing("TABLE_TYPE")
                .add("MATERIALIZED_VIEW")
                .add("TABLE")
                .add("VIEW")
                .cursor();
    }

    /// @param types those of [#tableTypes], or Hive's own such as `EXTERNAL_TABLE`; null or none for all
    public Cursor tables(@Nullable String schemaPattern, @Nullable String tablePattern, @Nullable List<String> types) {
        Listing listing = new Listing("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
                SELF_REFERENCING_COL_NAME REF_GENERATION""");
        for (Table table : matchingTables(schemaPattern, tablePattern)) {
            String kind = switch (table.type()) {
                case MANAGED_TABLE, EXTERNAL_TABLE -> "TABLE";
                case VIRTUAL_VIEW -> "VIEW";
                case MATERIALIZED_VIEW -> "MATERIALIZED_VIEW";
            };
            if (types == null
                    || types.isEmpty()
                    || Lists.any(
                            types,
                            type -> kind.equalsIgnoreCase(type)
                                    || table.type().name().equalsIgnoreCase(type))) {
                listing.add(
                        NO_CATALOG,
                        table.database(),
                        table.name(),
                        kind,
                        table.parameters().get("comment"));
            }
        }
        return listing.sortedBy(3).cursor();
    }

    public Cursor columns(
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern,
            Dialect dialect) {
        Listing listing = new Listing("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:tinyint
                DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int
                SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA
                SCOPE_TABLE SOURCE_DATA_TYPE:smallint
                """ + dialect.lastColumns);
        for (Table table : matchingTables(schemaPattern, tablePattern)) {
            List<TableColumn> columns = table.allColumns();
            Set<String> wanted = Set.copyOf(matching(Lists.map(columns, TableColumn::name), columnPattern));
            for (int i = 0; i < columns.size(); i++) {
                TableColumn column = columns.get(i);
                if (!wanted.contains(column.name())) {
                    continue;
                }
                SqlType type = SqlType.of(column.type());
                boolean nullable = isNullable(table, column);
                listing.add(
                        null,
                        table.database(),
                        table.name(),
                        column.name(),
                        type.code(),
                        Types.isNested(column.type()) ? column.type().toString() : type.name(),
                        type.size(),
                        null,
                        type.scale(),
                        type.radix(),
                        nullable ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
                        column.comment(),
                        defaultOf(table, column),
                        null,
                        null,
                        null,
                        i + 1,
                        nullable ? "YES" : "NO",
                        null,
                        null,
                        null,
                        null,
                        "NO",
                        "NO");
            }
        }
        return listing.cursor();
    }

    public static boolean isNullable(Table table, TableColumn column) {
        return enforced(table, column, Constraint.Kind.NOT_NULL).isEmpty();
    }

    /// The SQL text of the column's `DEFAULT`.
    public static @Nullable String defaultOf(Table table, TableColumn column) {
        return enforced(table, column, Constraint.Kind.DEFAULT)
                .map(Constraint::expression)
                .orElse(null);
    }

    public Cursor typeInfo() {
        Listing listing = new Listing("""
                TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:smallint
                CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean
                AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int
                SQL_DATETIME_SUB:int NUM_PREC_RADIX:int""");
        List<Type> types = new ArrayList<>(List.of(PrimitiveType.values()));
        for (String widest :
                "decimal(38,38) char(255) varchar(65535) array<int> map<int,int> struct<a:int> uniontype<int>"
                        .split(" ", -1)) {
            types.add(TypeParser.parse(widest));
        }
        types.sort(Comparator.comparingInt(type -> SqlType.of(type).code()));
        for (Type each : types) {
            SqlType type = SqlType.of(each);
            String prefix = type.isText()
                    ? "'"
                    : each == PrimitiveType.DATE || each == PrimitiveType.TIMESTAMP ? type.name() + " '" : null;
            String parameters = each instanceof DecimalType
                    ? "precision,scale"
                    : each instanceof CharType || each instanceof VarcharType ? "length" : null;
            listing.add(
                    type.name(),
                    type.code(),
                    type.size(),
                    prefix,
                    prefix == null ? null : "'",
                    parameters,
                    DatabaseMetaData.typeNullable,
                    type.isText(),
                    Types.isNested(each) ? DatabaseMetaData.typePredNone : DatabaseMetaData.typeSearchable,
                    !type.isNumeric(),
                    false,
                    false,
                    null,
                    0,
                    Objects.requireNonNullElse(type.scale(), 0),
                    null,
                    null,
                    type.radix());
        }
        return listing.cursor();
    }

    /// Only permanent functions have a schema, and their names start with it. The others fit every schema pattern.
    public Cursor functions(@Nullable String schemaPattern, @Nullable String namePattern) {
        Listing listing =
                new Listing("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME");
        Set<String> schemas = Set.copyOf(databases(schemaPattern));
        for (String name : matching(FunctionHelp.names(session), namePattern)) {
            int dot = name.indexOf('.');
            String schema = dot > 0 ? name.substring(0, dot) : null;
            if (schema == null || schemas.contains(schema)) {
                Optional<Documentation> builtIn = FunctionCatalog.builtins().documentation(name);
                int kind = builtIn.map(found -> found.kind() == FunctionKind.TABLE
                                ? DatabaseMetaData.functionReturnsTable
                                : DatabaseMetaData.functionNoTable)
                        .orElse(DatabaseMetaData.functionResultUnknown);
                listing.add(null, schema, name, builtIn.map(Documentation::text).orElse(""), kind, name);
            }
        }
        return listing.cursor();
    }

    /// @param schema a name, not a pattern, as is `table`; null or empty for any
    public Cursor primaryKeys(@Nullable String schema, @Nullable String table) {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:int PK_NAME");
        for (Table found : namedTables(schema, table)) {
            for (Constraint key : constraints(found, Constraint.Kind.PRIMARY_KEY)) {
                for (int i = 0; i < key.columns().size(); i++) {
                    listing.add(
                            NO_CATALOG,
                            found.database(),
                            found.name(),
                            key.columns().get(i),
                            i + 1,
                            key.name());
                }
            }
        }
        return listing.sortedBy(3).cursor();
    }

    /// The foreign keys of one table that refer to another. Each argument is a name, or null or empty for any.
    public Cursor foreignKeys(
            @Nullable String parentSchema,
            @Nullable String parentTable,
            @Nullable String schema,
            @Nullable String table) {
        Listing listing = new Listing("""
                PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME
                KEY_SEQ:int UPDATE_RULE:int DELETE_RULE:int FK_NAME PK_NAME DEFERRABILITY:int""");
        for (Table child : namedTables(schema, table)) {
            for (Constraint key : constraints(child, Constraint.Kind.FOREIGN_KEY)) {
                Constraint.Parent parent = Objects.requireNonNull(key.parent());
                if (!isNamed(parent.database(), parentSchema) || !isNamed(parent.table(), parentTable)) {
                    continue;
                }
                String parentKey = parentKeyName(parent);
                for (int i = 0; i < key.columns().size(); i++) {
                    listing.add(
                            null,
                            parent.database(),
                            parent.table(),
                            parent.columns().get(i),
                            null,
                            child.database(),
                            child.name(),
                            key.columns().get(i),
                            i + 1,
                            DatabaseMetaData.importedKeyNoAction,
                            DatabaseMetaData.importedKeyNoAction,
                            key.name(),
                            parentKey,
                            DatabaseMetaData.importedKeyNotDeferrable);
                }
            }
        }
        return (isAny(table) ? listing : listing.sortedBy(2).sortedBy(1)).cursor();
    }

    private @Nullable String parentKeyName(Constraint.Parent parent) {
        return namedTables(parent.database(), parent.table()).stream()
                .flatMap(table -> table.constraints().stream())
                .filter(key -> key.kind() == Constraint.Kind.PRIMARY_KEY || key.kind() == Constraint.Kind.UNIQUE)
                .filter(key -> key.columns().equals(parent.columns()))
                .map(Constraint::name)
                .findFirst()
                .orElse(null);
    }

    private List<String> databases(@Nullable String pattern) {
        return matching(session.catalog().databaseNames(), pattern);
    }

    /// Tools ask for the columns of each table in turn, so a pattern that fits one name lists no others.
    private List<Table> matchingTables(@Nullable String schemaPattern, @Nullable String tablePattern) {
        List<String> databases = matching(session.catalog().shared().databaseNames(), schemaPattern);
        return tablePattern != null
                        && !tablePattern.isEmpty()
                        && Wildcards.onlyMatch(tablePattern) instanceof String name
                ? lookUp(databases, name)
                : list(databases, tablePattern);
    }

    private List<Table> namedTables(@Nullable String schema, @Nullable String table) {
        List<String> databases =
                Lists.filter(session.catalog().shared().databaseNames(), name -> isNamed(name, schema));
        return table == null || table.isEmpty() ? list(databases, null) : lookUp(databases, table);
    }

    private List<Table> list(List<String> databases, @Nullable String pattern) {
        Catalog catalog = session.catalog();
        List<Table> tables = new ArrayList<>();
        databases.forEach(database -> tables.addAll(
                catalog.tables(database, matching(catalog.tables(database).keySet(), pattern))));
        return tables;
    }

    /// The catalog hides tables from listings alone.
    private List<Table> lookUp(List<String> databases, String name) {
        Permissions permissions = session.access().permissions();
        return databases.stream()
                .flatMap(database -> session.catalog().table(database, name).stream())
                .filter(permissions::maySee)
                .toList();
    }

    private static List<Constraint> constraints(Table table, Constraint.Kind kind) {
        return Lists.filter(table.constraints(), constraint -> constraint.kind() == kind);
    }

    private static Optional<Constraint> enforced(Table table, TableColumn column, Constraint.Kind kind) {
        return constraints(table, kind).stream()
                .filter(constraint ->
                        constraint.enabled() && constraint.columns().contains(column.name()))
                .findFirst();
    }

    private static List<String> matching(Collection<String> names, @Nullable String pattern) {
        return Wildcards.filter(names, isAny(pattern) ? null : pattern);
    }

    private static boolean isNamed(String name, @Nullable String wanted) {
        return isAny(wanted) || name.equalsIgnoreCase(wanted);
    }

    private static boolean isAny(@Nullable String name) {
        return name == null || name.isEmpty();
    }
}
