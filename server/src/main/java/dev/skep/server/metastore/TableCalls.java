package dev.skep.server.metastore;

import static org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.*;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.hivemetastore.FromThrift;
import dev.skep.hivemetastore.ToThrift;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.session.ddl.Disposal;
import dev.skep.session.ddl.ForeignTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.AlterTableResponse;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetFieldsResponse;
import org.apache.hadoop.hive.metastore.api.GetSchemaResponse;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.GetTablesResult;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.TableMeta;
import org.apache.hadoop.hive.metastore.api.TruncateTableResponse;
import org.jspecify.annotations.Nullable;

/// The methods about tables and views.
final class TableCalls {
    private static final String TRUE = "true";

    private TableCalls() {}

    static void declare(Methods methods) {
        declareListings(methods);
        declareLookups(methods);
        declareChanges(methods);
    }

    private static void declareListings(Methods methods) {
        methods.read(get_all_tables_args.class, (call, in) -> names(call, in.getDb_name(), null));
        methods.read(get_tables_args.class, (call, in) -> names(call, in.getDb_name(), in.getPattern()));
        methods.read(get_tables_by_type_args.class, (call, in) -> {
            Map<String, TableType> tables = call.tables(in.getDb_name());
            return Lists.filter(
                    NamePatterns.filter(tables.keySet(), in.getPattern()),
                    name -> String.valueOf(tables.get(name)).equalsIgnoreCase(in.getTableType()));
        });
        methods.read(
                get_table_meta_args.class,
                (call, in) ->
                        summaries(call, in.getDb_patterns(), in.getTbl_patterns(), FromThrift.list(in.getTbl_types())));
        methods.read(
                get_table_names_by_filter_args.class,
                (call, in) -> NamePatterns.first(
                        Lists.map(
                                TableFilter.select(
                                        found(call, in.getDbname(), names(call, in.getDbname(), null)),
                                        Objects.requireNonNullElse(in.getFilter(), "")),
                                Table::name),
                        in.getMax_tables()));
        // Skep does not know whether a materialized view is up to date, so it offers none to rewrite queries with.
        methods.read(get_materialized_views_for_rewriting_args.class, (_, _) -> List.of());
        methods.read(get_all_materialized_view_objects_for_rewriting_args.class, (_, _) -> List.of());
        methods.readRetired(
                "get_indexes",
                get_partitions_args.class,
                get_partitions_result.class,
                get_partitions_result.class,
                (_, _) -> List.of());
        methods.readRetired(
                "get_index_names",
                get_partitions_args.class,
                get_all_tables_result.class,
                get_all_tables_result.class,
                (_, _) -> List.of());
    }

    private static void declareLookups(Methods methods) {
        methods.readRetired(
                "get_table",
                get_fields_args.class,
                translate_table_dryrun_result.class,
                get_table_req_result.class,
                (call, in) -> call.give(readable(call.table(in.getDb_name(), in.getTable_name()), null)));
        methods.read(get_table_req_args.class, (call, in) -> {
            var request = in.getReq();
            Table table = readable(call.table(request.getDbName(), request.getTblName()), request.getCapabilities());
            var struct = call.give(table);
            if (request.isGetColumnStats()) {
                struct.setColStats(StatisticsCalls.all(call, table, null));
            }
            return new GetTableResult(struct);
        });
        methods.readRetired(
                "get_table_objects_by_name",
                set_ugi_args.class,
                get_all_materialized_view_objects_for_rewriting_result.class,
                flushCache_result.class,
                (call, in) ->
                        Lists.map(found(call, in.getUser_name(), FromThrift.list(in.getGroup_names())), call::give));
        methods.read(get_table_objects_by_name_req_args.class, (call, in) -> {
            var request = in.getReq();
            String database = call.database(request.getDbName()).name();
            List<String> names =
                    request.isSetTblNames() && (request.getTblNamesSize() > 0 || !request.isSetTablesPattern())
                            ? NamePatterns.filter(request.getTblNames(), request.getTablesPattern())
                            : names(call, database, request.getTablesPattern());
            return new GetTablesResult(Lists.map(found(call, database, names), call::give));
        });
        methods.read(get_fields_args.class, (call, in) -> fields(call, in.getDb_name(), in.getTable_name(), false));
        methods.read(
                get_fields_with_environment_context_args.class,
                (call, in) -> fields(call, in.getDb_name(), in.getTable_name(), false));
        methods.read(
                get_fields_req_args.class,
                (call, in) -> new GetFieldsResponse(
                        fields(call, in.getReq().getDbName(), in.getReq().getTblName(), false)));
        methods.read(get_schema_args.class, (call, in) -> fields(call, in.getDb_name(), in.getTable_name(), true));
        methods.read(
                get_schema_with_environment_context_args.class,
                (call, in) -> fields(call, in.getDb_name(), in.getTable_name(), true));
        methods.read(
                get_schema_req_args.class,
                (call, in) -> new GetSchemaResponse(
                        fields(call, in.getReq().getDbName(), in.getReq().getTblName(), true)));
    }

    private static void declareChanges(Methods methods) {
        methods.apply(create_table_args.class, (call, in) -> tables(call).create(call.take(in.getTbl())));
        methods.apply(
                create_table_with_environment_context_args.class,
                (call, in) -> tables(call).create(call.take(in.getTbl())));
        methods.apply(
                create_table_with_constraints_args.class,
                (call, in) -> tables(call).create(call.take(in.getTbl()).withConstraints(ConstraintCalls.within(in))));
        methods.apply(
                create_table_req_args.class,
                (call, in) -> tables(call)
                        .create(call.take(in.getRequest().getTable())
                                .withConstraints(ConstraintCalls.within(in.getRequest()))));
        methods.change(
                translate_table_dryrun_args.class,
                (call, in) -> call.give(
                        tables(call).completed(call.take(in.getRequest().getTable()))));

        methods.apply(
                alter_table_args.class,
                (call, in) -> alter(call, in.getDbname(), in.getTbl_name(), in.getNew_tbl(), Map.of()));
        methods.apply(
                alter_table_with_cascade_args.class,
                (call, in) -> alter(
                        call,
                        in.getDbname(),
                        in.getTbl_name(),
                        in.getNew_tbl(),
                        Map.of("CASCADE", Boolean.toString(in.isCascade()))));
        methods.apply(
                alter_table_with_environment_context_args.class,
                (call, in) -> alter(
                        call, in.getDbname(), in.getTbl_name(), in.getNew_tbl(), options(in.getEnvironment_context())));
        methods.change(alter_table_req_args.class, (call, in) -> {
            var request = in.getReq();
            Map<String, String> options = new HashMap<>(options(request.getEnvironmentContext()));
            if (request.isSetExpectedParameterKey() && request.isSetExpectedParameterValue()) {
                options.put("expected_parameter_key", request.getExpectedParameterKey());
                options.put("expected_parameter_value", request.getExpectedParameterValue());
            }
            alter(call, request.getDbName(), request.getTableName(), request.getTable(), options);
            return new AlterTableResponse();
        });

        methods.apply(
                drop_table_args.class,
                (call, in) ->
                        tables(call).drop(call.table(in.getDbname(), in.getName()), disposal(in.isDeleteData(), null)));
        methods.apply(
                drop_table_with_environment_context_args.class,
                (call, in) -> tables(call)
                        .drop(
                                call.table(in.getDbname(), in.getName()),
                                disposal(in.isDeleteData(), in.getEnvironment_context())));
        methods.apply(drop_table_req_args.class, (call, in) -> {
            var request = in.getDropTableReq();
            tables(call)
                    .drop(
                            call.table(request.getDbName(), request.getTableName()),
                            disposal(request.isDeleteData(), request.getEnvContext()));
        });
        methods.apply(
                truncate_table_args.class,
                (call, in) -> truncate(call, in.getDbName(), in.getTableName(), in.getPartNames()));
        methods.change(truncate_table_req_args.class, (call, in) -> {
            truncate(
                    call,
                    in.getReq().getDbName(),
                    in.getReq().getTableName(),
                    in.getReq().getPartNames());
            return new TruncateTableResponse();
        });
    }

    static Disposal disposal(boolean deleteData, @Nullable EnvironmentContext context) {
        if (!deleteData) {
            return Disposal.KEEP;
        }
        return TRUE.equalsIgnoreCase(options(context).get("ifPurge")) ? Disposal.PURGE : Disposal.TRASH;
    }

    private static Map<String, String> options(@Nullable EnvironmentContext context) {
        return context == null || !context.isSetProperties() ? Map.of() : context.getProperties();
    }

    private static List<String> names(Call call, @Nullable String database, @Nullable String pattern) {
        return NamePatterns.filter(call.tables(database).keySet(), pattern);
    }

    /// Those that exist and may be seen.
    static List<Table> found(Call call, @Nullable String database, Collection<String> names) {
        List<String> wanted = names.stream().map(FromThrift::name).distinct().toList();
        return Lists.filter(
                call.execution().catalog().shared().tables(Call.databaseName(database), wanted),
                call.permissions()::maySee);
    }

    private static List<TableMeta> summaries(
            Call call, @Nullable String databases, @Nullable String pattern, List<String> types) {
        List<TableMeta> summaries = new ArrayList<>();
        for (String database : DatabaseCalls.names(call, databases)) {
            for (Table table : found(call, database, names(call, database, pattern))) {
                if (types.isEmpty() || types.contains(table.type().name())) {
                    var summary =
                            new TableMeta(database, table.name(), table.type().name());
                    summary.setCatName(ToThrift.CATALOG);
                    summary.setComments(table.parameters().get(Parameters.COMMENT));
                    summary.setOwnerName(table.owner().name());
                    summary.setOwnerType(
                            PrincipalType.valueOf(table.owner().kind().name()));
                    summaries.add(summary);
                }
            }
        }
        return summaries;
    }

    /// A client that knows nothing of write ids, such as Spark, would read deleted rows or none, and say nothing.
    private static Table readable(Table table, @Nullable ClientCapabilities capabilities) {
        if (Acidity.of(table) != Acidity.NONE
                && (capabilities == null || !capabilities.getValues().contains(ClientCapability.INSERT_ONLY_TABLES))) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    table.qualifiedName() + " is transactional, and this client does not say that it reads such tables",
                    "Read it with Hive 3 or later, Trino or Skep, or copy it with CREATE TABLE ... AS SELECT.");
        }
        return table;
    }

    /// As the table's format reads them, which for Avro may not be as they are stored.
    private static List<FieldSchema> fields(
            Call call, @Nullable String database, @Nullable String name, boolean withKeys) {
        Table table = call.execution().catalog().described(call.table(database, name));
        return ToThrift.columns(withKeys ? table.allColumns() : table.columns());
    }

    /// Iceberg's clients swap a table's metadata only if one parameter still has the value that they read.
    private static void alter(
            Call call,
            @Nullable String database,
            @Nullable String name,
            org.apache.hadoop.hive.metastore.api.Table wanted,
            Map<String, String> options) {
        String key = options.get("expected_parameter_key");
        String expected = options.get("expected_parameter_value");
        tables(call)
                .alter(
                        call.table(database, name),
                        call.take(wanted),
                        TRUE.equalsIgnoreCase(options.get("CASCADE")),
                        current -> {
                            if (key != null
                                    && expected != null
                                    && !expected.equals(current.parameters().get(key))) {
                                throw new SkepException(
                                        ErrorCode.METASTORE,
                                        "The table has been modified. The parameter value for key '%s' is '%s'. The expected value was '%s'"
                                                .formatted(
                                                        key,
                                                        current.parameters().get(key),
                                                        expected));
                            }
                        });
    }

    private static void truncate(
            Call call, @Nullable String database, @Nullable String name, @Nullable List<String> partitions) {
        Table table = call.table(database, name);
        tables(call).truncate(table, partitions == null ? null : new PartitionChoice(call, table).valuesOf(partitions));
    }

    private static ForeignTables tables(Call call) {
        return new ForeignTables(call.execution());
    }
}
