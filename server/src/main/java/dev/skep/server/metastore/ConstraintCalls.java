package dev.skep.server.metastore;

import static org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.*;

import dev.skep.core.Lists;
import dev.skep.hivemetastore.FromThrift;
import dev.skep.hivemetastore.ThriftConstraints;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Table;
import dev.skep.session.ddl.ForeignTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.AllTableConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.CheckConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.DefaultConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.ForeignKeysRequest;
import org.apache.hadoop.hive.metastore.api.ForeignKeysResponse;
import org.apache.hadoop.hive.metastore.api.NotNullConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.PrimaryKeysResponse;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.UniqueConstraintsResponse;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/// The methods about constraints.
final class ConstraintCalls {
    private ConstraintCalls() {}

    static void declare(Methods methods) {
        methods.read(
                get_all_table_constraints_args.class,
                (call, in) -> new AllTableConstraintsResponse(
                        of(call, in.getRequest().getDbName(), in.getRequest().getTblName())));
        methods.read(
                get_primary_keys_args.class,
                (call, in) -> new PrimaryKeysResponse(
                        of(call, in.getRequest().getDb_name(), in.getRequest().getTbl_name())
                                .getPrimaryKeys()));
        methods.read(
                get_unique_constraints_args.class,
                (call, in) -> new UniqueConstraintsResponse(
                        of(call, in.getRequest().getDb_name(), in.getRequest().getTbl_name())
                                .getUniqueConstraints()));
        methods.read(
                get_not_null_constraints_args.class,
                (call, in) -> new NotNullConstraintsResponse(
                        of(call, in.getRequest().getDb_name(), in.getRequest().getTbl_name())
                                .getNotNullConstraints()));
        methods.read(
                get_default_constraints_args.class,
                (call, in) -> new DefaultConstraintsResponse(
                        of(call, in.getRequest().getDb_name(), in.getRequest().getTbl_name())
                                .getDefaultConstraints()));
        methods.read(
                get_check_constraints_args.class,
                (call, in) -> new CheckConstraintsResponse(
                        of(call, in.getRequest().getDb_name(), in.getRequest().getTbl_name())
                                .getCheckConstraints()));
        methods.read(
                get_foreign_keys_args.class, (call, in) -> new ForeignKeysResponse(foreignKeys(call, in.getRequest())));

        methods.apply(
                add_primary_key_args.class,
                (call, in) -> add(call, "primaryKeys", in.getReq().getPrimaryKeyCols()));
        methods.apply(
                add_foreign_key_args.class,
                (call, in) -> add(call, "foreignKeys", in.getReq().getForeignKeyCols()));
        methods.apply(
                add_unique_constraint_args.class,
                (call, in) -> add(call, "uniqueConstraints", in.getReq().getUniqueConstraintCols()));
        methods.apply(
                add_not_null_constraint_args.class,
                (call, in) -> add(call, "notNullConstraints", in.getReq().getNotNullConstraintCols()));
        methods.apply(
                add_default_constraint_args.class,
                (call, in) -> add(call, "defaultConstraints", in.getReq().getDefaultConstraintCols()));
        methods.apply(
                add_check_constraint_args.class,
                (call, in) -> add(call, "checkConstraints", in.getReq().getCheckConstraintCols()));
        methods.apply(
                drop_constraint_args.class,
                (call, in) -> new ForeignTables(call.execution())
                        .dropConstraint(
                                call.table(in.getReq().getDbname(), in.getReq().getTablename()),
                                FromThrift.name(in.getReq().getConstraintname())));
    }

    /// The constraints of a request to create a table, whose six lists are named as in [SQLAllTableConstraints].
    static List<Constraint> within(TBase<?, ?> request) {
        return read(Structs.values(request));
    }

    private static List<Constraint> read(Map<String, Object> lists) {
        var all = new SQLAllTableConstraints();
        for (var field : SQLAllTableConstraints._Fields.values()) {
            all.setFieldValue(field, lists.get(field.getFieldName()));
        }
        return ThriftConstraints.fromThrift(all);
    }

    /// Hive asks for those of its temporary tables too, which no metastore knows.
    private static SQLAllTableConstraints of(Call call, @Nullable String database, @Nullable String name) {
        return call.findTable(database, name).isPresent()
                ? ThriftConstraints.toThrift(call.table(database, name))
                : ThriftConstraints.none();
    }

    /// Either side may be left open.
    private static List<SQLForeignKey> foreignKeys(Call call, ForeignKeysRequest request) {
        List<SQLForeignKey> keys = new ArrayList<>();
        if (request.isSetForeign_tbl_name()) {
            keys.addAll(of(call, request.getForeign_db_name(), request.getForeign_tbl_name())
                    .getForeignKeys());
        } else {
            for (String database : DatabaseCalls.names(call, request.getForeign_db_name())) {
                TableCalls.found(call, database, call.tables(database).keySet())
                        .forEach(table ->
                                keys.addAll(ThriftConstraints.toThrift(table).getForeignKeys()));
            }
        }
        return Lists.filter(
                keys,
                key -> (!request.isSetParent_db_name()
                                || key.getPktable_db().equals(Call.databaseName(request.getParent_db_name())))
                        && (!request.isSetParent_tbl_name()
                                || key.getPktable_name().equalsIgnoreCase(request.getParent_tbl_name())));
    }

    /// @param parts each names the table
    private static void add(Call call, String list, List<? extends TBase<?, ?>> parts) {
        if (!parts.isEmpty()) {
            Map<String, Object> first = Structs.values(parts.getFirst());
            String prefix = parts.getFirst() instanceof SQLForeignKey ? "fk" : "";
            Table table =
                    call.table((String) first.get(prefix + "table_db"), (String) first.get(prefix + "table_name"));
            new ForeignTables(call.execution()).addConstraints(table, read(Map.of(list, parts)));
        }
    }
}
