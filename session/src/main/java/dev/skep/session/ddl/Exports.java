package dev.skep.session.ddl;

import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.DataStatement;

/// `EXPORT` and `IMPORT`.
public final class Exports {
    public Exports(Execution execution) {}

    public void exportTable(DataStatement.Export export) {
        throw Refusals.notSupported("EXPORT", null);
    }

    public void importTable(DataStatement.Import load) {
        throw Refusals.notSupported("IMPORT", null);
    }
}
