package dev.skep.bench.tpcds;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.GeneratedTable;
import dev.skep.bench.data.Suite;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/// The 24 tables and 99 queries of TPC-DS. Four queries have two parts. All rounds use the same parameters.
public final class Tpcds implements Suite {
    private static final int QUERIES = 99;

    private final Path sparkTestsJar;

    /// @param sparkTestsJar the tests jar of spark-sql, which holds the queries' texts
    public Tpcds(Path sparkTestsJar) {
        this.sparkTestsJar = sparkTestsJar;
    }

    @Override
    public String name() {
        return "tpcds";
    }

    @Override
    public List<GeneratedTable> tables() {
        return Table.getBaseTables().stream()
                .filter(table -> table != Table.DBGEN_VERSION)
                .map(Tpcds::table)
                .toList();
    }

    @Override
    public List<BenchQuery> queries(double scale, int round) {
        List<BenchQuery> queries = new ArrayList<>();
        try (ZipFile jar = new ZipFile(sparkTestsJar.toFile())) {
            for (int number = 1; number <= QUERIES; number++) {
                for (String part : List.of("", "a", "b")) {
                    String name = "q" + number + part;
                    ZipEntry entry = jar.getEntry("tpcds/" + name + ".sql");
                    if (entry != null) {
                        String sql =
                                new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8).strip();
                        queries.add(query(name, sql));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return queries;
    }

    /// Query 30 has an older name for one column, and query 90 an alias that DuckDB reserves.
    private static BenchQuery query(String name, String sparkSql) {
        String sql = sparkSql.replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk")
                .replace(") at,", ") am,");
        // DuckDB's concat skips NULLs, which query 84 meets; its || treats them as Hive's concat does.
        String duckDbSql = sql.replace('`', '"')
                .replace("concat(c_last_name, ', ', c_first_name)", "c_last_name || ', ' || c_first_name");
        return new BenchQuery(name, sql, duckDbSql);
    }

    private static GeneratedTable table(Table table) {
        List<Field> columns = Arrays.stream(table.getColumns())
                .map(column -> new Field(column.getName(), type(column.getType())))
                .toList();
        return new GeneratedTable(table.getName(), columns, scale -> lines(table, scale));
    }

    /// Each result holds a row of the table and, after it, any row of its table of returns.
    private static Stream<String> lines(Table table, double scale) {
        Session session = Session.getDefaultSession().withScale(scale).withTable(table);
        return StreamSupport.stream(Results.constructResults(table, session).spliterator(), false)
                .map(rows -> rows.getFirst().stream()
                        .map(field -> Objects.requireNonNullElse(field, ""))
                        .collect(Collectors.joining(GeneratedTable.DELIMITER)));
    }

    private static Type type(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> PrimitiveType.BIGINT;
            case INTEGER -> PrimitiveType.INT;
            case DATE -> PrimitiveType.DATE;
            case DECIMAL ->
                new DecimalType(
                        type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
            case CHAR, VARCHAR, TIME -> PrimitiveType.STRING;
        };
    }
}
