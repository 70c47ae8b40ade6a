package dev.skep.web.browse;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableSearch;
import dev.skep.metastore.TableType;
import dev.skep.metastore.access.Privilege;
import dev.skep.session.Cursor;
import dev.skep.session.Rows;
import dev.skep.session.access.Permissions;
import dev.skep.session.run.Execution;
import dev.skep.session.run.SqlQuoting;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.layout.TableFormats;
import dev.skep.tables.trash.Trashed;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import dev.skep.web.http.ShownPaths;
import dev.skep.web.results.Batches;
import dev.skep.web.results.Grid;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The tree of tables, and what there is to know of one.
public final class TableApi {
    private static final String TABLE = "/api/tables/{database}/{table}";

    record Entry(String database, String name, String kind) {}

    record ColumnView(String name, String type, @Nullable String comment, boolean partition) {}

    record BucketsView(int count, List<String> columns) {}

    record Details(
            String database,
            String name,
            String kind,
            @Nullable String owner,
            @Nullable String comment,
            @Nullable Instant created,
            List<ColumnView> columns,
            boolean readable,
            @Nullable String format,
            @Nullable String location,
            boolean transactional,
            @Nullable BucketsView buckets,
            @Nullable String ddl) {}

    record Size(long bytes, long files, @Nullable Long rows) {}

    record PartitionView(String name, String location) {}

    record Dropped(String database, String name, Instant dropped) {}

    private final ShownPaths paths;

    public TableApi(Settings settings) {
        paths = new ShownPaths(settings);
    }

    public void addTo(Routes routes) {
        routes.get(
                "/api/databases",
                request -> Map.of("databases", request.session().compute(TableApi::databases)));
        routes.get("/api/tables", TableApi::list);
        routes.get(TABLE, this::details);
        routes.get(
                TABLE + "/size",
                request -> request.session().compute(execution -> size(execution, readable(request, execution))));
        routes.get(
                TABLE + "/partitions",
                request -> request.session().compute(execution -> partitions(request, execution)));
        routes.get(TABLE + "/sample", TableApi::sample);
        routes.delete(TABLE, TableApi::drop);
        routes.get("/api/dropped", TableApi::dropped);
        routes.post(TABLE + "/undrop", request -> {
            request.session().update("UNDROP TABLE " + quotedName(request));
            return Request.DONE;
        });
    }

    private static List<String> databases(Execution execution) {
        Catalog catalog = execution.catalog().shared();
        Permissions who = execution.permissions();
        return Lists.filter(
                catalog.databaseNames(),
                name -> who.isAdmin()
                        || catalog.database(name).filter(who::maySee).isPresent());
    }

    private static Object list(Request request) {
        String database = request.optional("database");
        String search = request.search();
        int dot = search.indexOf('.');
        if (database == null && dot > 0) {
            database = search.substring(0, dot);
            search = search.substring(dot + 1);
        }
        int limit = request.limit(200);
        List<TableSearch.Match> found = request.permissions().findTables(database, search, request.offset(), limit + 1);
        return Map.of(
                "tables",
                Lists.map(
                        found.subList(0, Math.min(limit, found.size())),
                        match -> new Entry(match.database(), match.name(), kind(match.type()))),
                "more",
                found.size() > limit);
    }

    private Details details(Request request) {
        Table table = request.session().compute(execution -> visible(request, execution));
        boolean readable = request.permissions().may(Privilege.SELECT, table);
        boolean stored = readable && !table.isView();
        Bucketing buckets = table.storage().bucketing();
        return new Details(
                table.database(),
                table.name(),
                kind(table.type()),
                readable ? table.owner().name() : null,
                table.parameters().get("comment"),
                readable ? Instant.ofEpochSecond(table.createTime()) : null,
                Lists.concat(columns(table.columns(), false), columns(table.partitionKeys(), true)),
                readable,
                stored ? formatOf(table) : null,
                stored ? paths.of(table.location()) : null,
                Acidity.of(table) != Acidity.NONE,
                stored && buckets.isBucketed() ? new BucketsView(buckets.count(), buckets.columns()) : null,
                readable
                        ? new Rows(request.session().show("SHOW CREATE TABLE " + quotedName(request)), ZoneOffset.UTC)
                                .stream().map(row -> row.getString(0)).collect(Collectors.joining("\n"))
                        : null);
    }

    private static List<ColumnView> columns(List<TableColumn> columns, boolean partition) {
        return Lists.map(
                columns,
                column -> new ColumnView(column.name(), column.type().toString(), column.comment(), partition));
    }

    private static String formatOf(Table table) {
        try {
            return TableFormats.of(table, table.storage().format()).name();
        } catch (SkepException _) {
            // The table may be for other programs.
            return table.storage().format().serde();
        }
    }

    /// The stored row counts are shown only while they describe the files that are there.
    private static Size size(Execution execution, Table table) {
        List<Map.Entry<Storage, Map<String, String>>> parts = new ArrayList<>();
        if (table.isPartitioned() && !table.isView()) {
            execution
                    .catalog()
                    .partitions(table)
                    .forEach(partition -> parts.add(Map.entry(partition.storage(), partition.parameters())));
        } else if (!table.isView()) {
            parts.add(Map.entry(table.storage(), table.parameters()));
        }
        long bytes = 0;
        long files = 0;
        long rows = 0;
        boolean counted = !table.isView() && Acidity.of(table) == Acidity.NONE;
        for (Map.Entry<Storage, Map<String, String>> part : parts) {
            List<FileStatus> found = execution.dataFiles(part.getKey());
            long length = found.stream().mapToLong(FileStatus::length).sum();
            String stated = found.isEmpty() ? "0" : part.getValue().getOrDefault("numRows", "");
            counted &= stated.matches("[0-9]{1,18}")
                    && (found.isEmpty()
                            || Long.toString(length).equals(part.getValue().get("totalSize")));
            rows += counted ? Long.parseLong(stated) : 0;
            bytes += length;
            files += found.size();
        }
        return new Size(bytes, files, counted ? rows : null);
    }

    private Object partitions(Request request, Execution execution) {
        Table table = readable(request, execution);
        List<List<String>> all = table.isPartitioned() ? execution.catalog().partitionValues(table) : List.of();
        List<Partition> page =
                all.isEmpty() ? List.of() : execution.catalog().partitions(table, request.page(all, 200));
        return Map.of(
                "partitions",
                Lists.map(
                        page,
                        partition -> new PartitionView(
                                PartitionNames.name(table, partition.values()), paths.of(partition.location()))),
                "total",
                all.size());
    }

    private static Grid sample(Request request) {
        int limit = request.limit(100);
        try (Cursor cursor = request.session().start("SELECT * FROM " + quotedName(request) + " LIMIT " + limit)) {
            Grid rows = Grid.first(Batches.of(cursor), limit);
            // Or the jobs would show it as cancelled.
            cursor.finish();
            return rows;
        }
    }

    private static Object drop(Request request) {
        String kind = switch (request.session()
                .compute(execution -> visible(request, execution))
                .type()) {
            case MANAGED_TABLE, EXTERNAL_TABLE -> "TABLE ";
            case VIRTUAL_VIEW -> "VIEW ";
            case MATERIALIZED_VIEW -> "MATERIALIZED VIEW ";
        };
        request.session().update("DROP " + kind + quotedName(request));
        return Request.DONE;
    }

    /// Only the latest drop of a name can be undone.
    private static Object dropped(Request request) {
        return request.session().compute(execution -> {
            Map<String, Dropped> latest = new LinkedHashMap<>();
            for (Trashed found : Trashed.in(execution.warehouse().log().trash()).reversed()) {
                if (found.entry().table() instanceof Table table
                        && found.isDropOf(table.database(), table.name())
                        && execution.permissions().owns(table.owner())) {
                    latest.putIfAbsent(
                            table.qualifiedName(),
                            new Dropped(
                                    table.database(),
                                    table.name(),
                                    Instant.ofEpochMilli(found.item().time())));
                }
            }
            return Map.of("tables", latest.values());
        });
    }

    private static Table visible(Request request, Execution execution) {
        Table table = execution.catalog().requireTable(request.part("database"), request.part("table"));
        execution.permissions().requireVisible(table);
        return table;
    }

    private static Table readable(Request request, Execution execution) {
        Table table = visible(request, execution);
        execution.permissions().require(Privilege.SELECT, table);
        return table;
    }

    private static String quotedName(Request request) {
        return SqlQuoting.qualified(request.part("database"), request.part("table"));
    }

    private static String kind(TableType type) {
        return switch (type) {
            case MANAGED_TABLE -> "table";
            case EXTERNAL_TABLE -> "external";
            case VIRTUAL_VIEW -> "view";
            case MATERIALIZED_VIEW -> "materialized view";
        };
    }
}
