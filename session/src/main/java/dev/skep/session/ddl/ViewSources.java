package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import dev.skep.session.run.Refusals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Keeps the tables that a materialized view reads from being dropped, since it could never be rebuilt.
final class ViewSources {
    /// The ids of the tables, which outlast a rename.
    private static final String KEY = Parameters.HIDDEN_PREFIX + "sources";

    private ViewSources() {}

    static Table noted(Table view, List<Table> sources) {
        String ids = String.join(",", Lists.map(sources, source -> Long.toString(source.id())));
        return view.withParameters(Parameters.with(view.parameters(), Map.of(KEY, ids)));
    }

    /// Views that are among `dropped` do not count.
    static void checkUnused(Catalog catalog, List<Table> dropped) {
        Map<String, Table> byId = new HashMap<>();
        dropped.forEach(table -> byId.put(Long.toString(table.id()), table));
        for (Table view : catalog.materializedViews()) {
            for (String id : view.parameters().getOrDefault(KEY, "").split(",", 0)) {
                Table source = byId.get(id);
                if (source != null && !source.isView() && !byId.containsKey(Long.toString(view.id()))) {
                    throw Refusals.invalid(
                            null,
                            "Cannot drop table " + source.qualifiedName()
                                    + " since it is used by the materialized view " + view.qualifiedName(),
                            "First run DROP MATERIALIZED VIEW " + view.qualifiedName() + ".");
                }
            }
        }
    }
}
