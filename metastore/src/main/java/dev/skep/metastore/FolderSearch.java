package dev.skep.metastore;

import dev.skep.core.Lists;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.List;

/// Finds the folders of some tables and partitions without reading all. Thread-safe.
public final class FolderSearch {
    private static final String OF_PARTITIONS = """
            SELECT TBLS.TBL_ID, NAME, TBL_NAME, PART_NAME, LOCATION
            FROM SDS CROSS JOIN PARTITIONS CROSS JOIN TBLS CROSS JOIN DBS
            WHERE PARTITIONS.SD_ID = SDS.SD_ID AND TBLS.TBL_ID = PARTITIONS.TBL_ID AND DBS.DB_ID = TBLS.DB_ID AND\s""";

    private final Sql sql;

    public FolderSearch(Sql sql) {
        this.sql = sql;
    }

    /// The number of tables, views and partitions.
    public long count() {
        return number("SELECT COUNT(*) FROM SDS");
    }

    /// Stands for the present, in a later call of [#since].
    public long mark() {
        return number("SELECT NEXT_VAL FROM SEQUENCE_TABLE");
    }

    /// The tables and partitions that have been made, moved or otherwise changed since `mark`, and are still there.
    public List<TableFolder> since(long mark) {
        return sql.reading(() -> Lists.concat(
                sql.list("""
                        SELECT TBL_ID, NAME, TBL_NAME, '', LOCATION FROM TBLS CROSS JOIN DBS CROSS JOIN SDS
                        WHERE SKEP_REVISION >= ? AND DBS.DB_ID = TBLS.DB_ID AND SDS.SD_ID = TBLS.SD_ID""", FolderSearch::folder, mark),
                sql.list(OF_PARTITIONS + "SDS.SD_ID >= ?", FolderSearch::folder, mark)));
    }

    public List<TableFolder> partitionsThrough(String folderName) {
        String pattern = "%/" + Sql.likeLiteral(folderName);
        return sql.list(
                OF_PARTITIONS + "(LOCATION LIKE ? ESCAPE '!' OR LOCATION LIKE ? ESCAPE '!')",
                FolderSearch::folder,
                pattern,
                pattern + "/%");
    }

    private long number(String query) {
        return sql.list(query, row -> row.getLong(1)).getFirst();
    }

    private static TableFolder folder(Row row) {
        return new TableFolder(
                row.getLong(1), row.getString(2) + "." + row.getString(3), row.getString(4), row.getString(5));
    }
}
