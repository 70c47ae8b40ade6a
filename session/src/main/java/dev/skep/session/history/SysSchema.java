package dev.skep.session.history;

import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.StructType;
import dev.skep.metastore.SessionCatalog;
import dev.skep.metastore.TableColumn;
import dev.skep.session.access.SessionAccess;
import dev.skep.session.metadata.BuiltInDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/// The database `sys`, whose views show the history of statements.
public record SysSchema(History history, SessionAccess access) implements BuiltInDatabase {
    private static final String RUNNING = "running_queries";

    @Override
    public String name() {
        return "sys";
    }

    @Override
    public String comment() {
        return "The history of statements";
    }

    /// Hive makes a database of this name too.
    @Override
    public boolean hidesStored() {
        return false;
    }

    @Override
    public Map<String, View> views() {
        List<TableColumn> columns = RecordJson.COLUMNS;
        StructType step = (StructType) ((ArrayType) columns.getLast().type()).element();
        View operators = new View(
                Lists.concat(
                        columns.subList(0, 1),
                        Lists.map(step.fields(), field -> new TableColumn(field.name(), field.type()))),
                "SELECT h.id, s.* FROM sys.query_history h LATERAL VIEW inline(h.plan) s");
        return Map.of(
                "query_history",
                new View(columns, null),
                RUNNING,
                new View(columns, null),
                "query_operators",
                operators);
    }

    @Override
    public void write(String view, SessionCatalog catalog, OutputStream out) throws IOException {
        history.write(History.visibleTo(access.ofStatement()), view.equals(RUNNING), out);
    }
}
