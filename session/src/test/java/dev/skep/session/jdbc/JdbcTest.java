package dev.skep.session.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.skep.core.Lists;
import dev.skep.core.value.Tagged;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcTest {
    private static final String ENDLESS = """
            WITH n AS (SELECT posexplode(split(space(9999), ' ')))
            SELECT max(hash(a.pos, b.pos, c.pos)) FROM n a, n b, n c""";

    @TempDir
    Path home;

    private Connection connection;
    private Statement statement;

    @BeforeEach
    void open() throws SQLException {
        connection = DriverManager.getConnection("jdbc:skep:" + home + "?hivevar:port=Oban%26Mull");
        statement = connection.createStatement();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private static List<String> read(ResultSet rows, String... labels) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" ");
                for (String label : labels) {
                    line.add(rows.getString(label));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }

    private long count(String table) throws SQLException {
        return Long.parseLong(read(statement.executeQuery("SELECT count(*) AS n FROM " + table), "n")
                .getFirst());
    }

    @Test
    void everyTypeComesBackAsItWasGiven() throws SQLException {
        List<Object> values = List.of(
                true,
                (byte) -128,
                (short) 300,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                0.1f,
                Double.NaN,
                new BigDecimal("-1.50"),
                new BigDecimal("0.00"),
                new BigDecimal("1234567890123456789012345678.0123456789"),
                "Åland 🚤",
                new byte[] {0, -1},
                Date.valueOf("1500-02-03"),
                Timestamp.valueOf("2024-02-29 01:02:03.123456789"),
                OffsetDateTime.parse("2024-02-29T01:02:03Z"),
                Period.of(1, 2, 0),
                Duration.ofSeconds(-90, 5),
                Map.of("k", List.of(1, 2)));
        PreparedStatement query = connection.prepareStatement("SELECT " + "?, ".repeat(values.size()) + "?");
        for (int i = 0; i < values.size(); i++) {
            query.setObject(i + 1, values.get(i));
        }
        query.setNull(values.size() + 1, Types.INTEGER);
        ResultSet rows = query.executeQuery();
        assertThat(rows.next()).isTrue();
        for (int i = 1; i <= values.size(); i++) {
            assertThat(rows.getObject(i)).isEqualTo(values.get(i - 1));
            assertThat(Lists.map(List.of(rows.getObject(i).getClass(), Map.class), Class::getName))
                    .contains(rows.getMetaData().getColumnClassName(i));
        }
        assertThat(rows.getInt(values.size() + 1)).isZero();
        assertThat(rows.wasNull()).isTrue();
        assertThat(rows.next()).isFalse();
    }

    @Test
    void readsNestedValuesAndConvertsOthers() throws SQLException {
        PreparedStatement query = connection.prepareStatement("""
                SELECT ? AS list, named_struct('day', DATE '2024-01-31') AS record, create_union(1, 1, 'u') AS choice,
                  3000000000 AS big, ' 12 ' AS digits, CAST('a' AS CHAR(3)) AS code, TIMESTAMP '2024-01-31 10:00:00' AS at""");
        query.setArray(1, connection.createArrayOf("INTEGER", new Long[] {1L, null}));
        ResultSet rows = query.executeQuery();
        rows.next();
        assertThat((Integer[]) rows.getArray("list").getArray()).containsExactly(1, null);
        assertThat(rows.getString("list")).isEqualTo("[1,null]");
        assertThat(((Struct) rows.getObject("record")).getAttributes()).containsExactly(Date.valueOf("2024-01-31"));
        assertThat(rows.getObject("choice")).isEqualTo(new Tagged(1, "u"));
        assertThat(rows.getShort("digits")).isEqualTo((short) 12);
        assertThat(rows.getString("code")).isEqualTo("a  ");
        assertThat(rows.getObject("at", LocalDate.class)).isEqualTo(LocalDate.of(2024, 1, 31));
        assertThat(rows.getTimestamp("at", Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"), Locale.ROOT))
                        .toInstant())
                .isEqualTo("2024-01-31T01:00:00Z");
        assertThatThrownBy(() -> rows.getInt("big"))
                .isInstanceOf(SQLDataException.class)
                .hasMessageContaining("does not fit");
        assertThatThrownBy(() -> rows.getInt("code")).isInstanceOf(SQLDataException.class);
        assertThatThrownBy(() -> rows.getInt(0)).hasMessageContaining("count from 1");
    }

    @Test
    void aParameterIsNeverSql() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ? AS v, '?${port}' AS own /* ? */ -- ?");
        assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(1);
        assertThatThrownBy(query::executeQuery).hasFieldOrPropertyWithValue("SQLState", "07001");
        for (String text :
                List.of("' OR 1 = 1 --", "\\", "\\'; DROP TABLE t", "${port}", "${env:HOME}", "?", "a\nb\0", "")) {
            query.setString(1, text);
            assertThat(read(query.executeQuery(), "v", "own")).containsExactly(text + " ?Oban&Mull");
        }
        assertThat(read(statement.executeQuery("SELECT " + statement.enquoteLiteral("\\'${port}") + " AS v"), "v"))
                .containsExactly("\\'${port}");
    }

    @Test
    void aPreparedStatementFollowsVariablesAndQuoting() throws SQLException {
        PreparedStatement query =
                connection.prepareStatement("SELECT concat(\"id\", ?, '${port}') AS v FROM (SELECT 7 AS id) t");
        query.setString(1, "-");
        assertThat(read(query.executeQuery(), "v")).containsExactly("id-Oban&Mull");
        statement.execute("SET hive.support.quoted.identifiers=standard");
        assertThat(read(query.executeQuery(), "v")).containsExactly("7-Oban&Mull");
        statement.execute("SET hivevar:port=Tiree");
        query.setString(1, "+");
        assertThat(read(query.executeQuery(), "v")).containsExactly("7+Tiree");
    }

    @Test
    void anEscapedPatternFindsOneTable() throws SQLException {
        statement.execute("CREATE TABLE a_b (id INT)");
        statement.execute("CREATE TEMPORARY TABLE axb (id INT)");
        Map<String, List<String>> expected = Map.of(
                "a_b",
                List.of("a_b", "axb"),
                "A\\_B",
                List.of("a_b"),
                "axb",
                List.of("axb"),
                "a",
                List.of(),
                "axb\\",
                List.of(),
                "axb|c",
                List.of("axb"));
        for (Map.Entry<String, List<String>> pattern : expected.entrySet()) {
            assertThat(read(connection.getMetaData().getColumns(null, null, pattern.getKey(), null), "TABLE_NAME"))
                    .as(pattern.getKey())
                    .isEqualTo(pattern.getValue());
        }
    }

    @Test
    void aBatchOfInsertsIsOneAtomicWrite() throws Exception {
        statement.execute("CREATE TABLE readings (id INT, note STRING)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO readings VALUES (?, ?)");
        for (int i = 0; i < 10_000; i++) {
            insert.setInt(1, i);
            insert.setString(2, "note " + i);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(10_000).containsOnly(1);
        assertThat(read(
                        statement.executeQuery(
                                "SELECT count(DISTINCT INPUT__FILE__NAME) AS files, sum(id) AS total FROM readings"),
                        "files",
                        "total"))
                .containsExactly("1 49995000");

        insert.addBatch();
        insert.setString(1, "not a number");
        insert.addBatch();
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).isEmpty());
        assertThat(count("readings")).isEqualTo(10_000);
        assertThat(insert.executeBatch()).isEmpty();
    }

    @Test
    void anyOtherBatchRunsInOrderUpToItsFirstFailure() throws SQLException {
        statement.addBatch("CREATE TABLE t (x INT)");
        statement.addBatch("INSERT INTO t VALUES (1), (2)");
        statement.addBatch("INSERT INTO t SELECT * FROM t");
        statement.addBatch("INSERT INTO missing VALUES (1)");
        statement.addBatch("DROP TABLE t");
        assertThatThrownBy(statement::executeBatch).isInstanceOfSatisfying(BatchUpdateException.class, failure -> {
            assertThat(failure.getUpdateCounts()).containsExactly(0, 2, 2);
            assertThat(failure.getSQLState()).isEqualTo("42S02");
        });
        assertThat(count("t")).isEqualTo(4);
    }

    @Test
    void anInsertThatReadsItsTableSeesTheRowsBeforeIt() throws SQLException {
        statement.execute("CREATE TABLE t (x BIGINT)");
        statement.addBatch("INSERT INTO t VALUES (5)");
        statement.addBatch("INSERT INTO t VALUES ((SELECT count(*) FROM t))");
        assertThat(statement.executeBatch()).containsExactly(1, 1);
        assertThat(read(statement.executeQuery("SELECT x FROM t ORDER BY x"), "x"))
                .containsExactly("1", "5");
    }

    @Test
    void reportsCountsErrorsAndWarnings() throws SQLException {
        assertThat(statement.execute("CREATE TABLE t (x STRING);")).isFalse();
        assertThat(statement.executeUpdate("INSERT INTO t VALUES ('1'), ('two'), ('3')"))
                .isEqualTo(3);
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        statement.execute("CREATE EXTERNAL TABLE numbers (x INT) LOCATION '/user/hive/warehouse/t'");
        assertThat(read(statement.executeQuery("SELECT x FROM numbers"), "x")).containsExactly("1", "null", "3");
        assertThat(statement.getWarnings().getMessage()).contains("two");
        statement.setMaxRows(2);
        assertThat(read(statement.executeQuery("SELECT x FROM t"), "x")).hasSize(2);
        assertThat((Object) statement.getWarnings()).isNull();
        assertThatThrownBy(() -> statement.execute("SELECT * FROM nowhere"))
                .isInstanceOfSatisfying(SQLSyntaxErrorException.class, failure -> {
                    assertThat(failure.getSQLState()).isEqualTo("42S02");
                    assertThat(failure.getErrorCode()).isEqualTo(10001);
                });
        assertThatThrownBy(() -> statement.executeUpdate("SELECT 1")).hasMessageContaining("has a result");
        assertThatThrownBy(() -> connection.setAutoCommit(false)).isInstanceOf(SQLFeatureNotSupportedException.class);
        connection.close();
        assertThatThrownBy(() -> statement.execute("SELECT 1")).hasFieldOrPropertyWithValue("SQLState", "08003");
    }

    @Test
    void stopsOnTimeOutAndOnCancel() throws Exception {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        statement.setQueryTimeout(0);
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<Boolean> running = thread.submit(() -> statement.execute(ENDLESS));
            while (!running.isDone()) {
                statement.cancel();
                Thread.sleep(10);
            }
            assertThatThrownBy(running::get).cause().hasFieldOrPropertyWithValue("SQLState", "HY008");
        }
        assertThat(statement.execute("SELECT 1")).isTrue();
    }

    @Test
    void describesTheCatalog() throws SQLException {
        statement.execute("CREATE DATABASE harbor");
        connection.setSchema("harbor");
        statement.execute(
                "CREATE TABLE boats (id INT NOT NULL, price DECIMAL(5, 2) DEFAULT 1.5 COMMENT 'in pounds', CONSTRAINT pk PRIMARY KEY (id) DISABLE) COMMENT 'craft'");
        statement.execute(
                "CREATE TABLE boat_trips (boat INT, CONSTRAINT fk FOREIGN KEY (boat) REFERENCES boats (id) DISABLE) PARTITIONED BY (day DATE)");
        statement.execute("CREATE VIEW a_view AS SELECT array(1) AS list");
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(read(metadata.getSchemas(), "TABLE_SCHEM")).containsExactly("default", "harbor");
        assertThat(read(metadata.getTables(null, "HAR%", null, null), "TABLE_NAME", "TABLE_TYPE", "REMARKS"))
                .containsExactly("boat_trips TABLE null", "boats TABLE craft", "a_view VIEW null");
        assertThat(read(metadata.getTables(null, null, "boat\\_%", new String[] {"TABLE"}), "TABLE_NAME"))
                .containsExactly("boat_trips");
        assertThat(read(
                        metadata.getColumns(null, "harbor", "%", "%"),
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "IS_NULLABLE",
                        "COLUMN_DEF",
                        "ORDINAL_POSITION"))
                .containsExactly(
                        "list 2003 array<int> null YES null 1",
                        "boat 4 INT 10 YES null 1",
                        "day 91 DATE 10 YES null 2",
                        "id 4 INT 10 NO null 1",
                        "price 3 DECIMAL 5 YES 1.5 2");
        assertThat(read(metadata.getPrimaryKeys(null, "harbor", "boats"), "COLUMN_NAME", "PK_NAME"))
                .containsExactly("id pk");
        assertThat(read(
                        metadata.getExportedKeys(null, "harbor", "boats"),
                        "FKTABLE_NAME",
                        "FKCOLUMN_NAME",
                        "FK_NAME",
                        "PK_NAME"))
                .containsExactly("boat_trips boat fk pk");
        assertThat(read(metadata.getImportedKeys(null, "harbor", "boats"), "FK_NAME"))
                .isEmpty();
        assertThat(read(metadata.getFunctions(null, null, "explode"), "FUNCTION_NAME", "FUNCTION_TYPE"))
                .containsExactly("explode 2");
        assertThat(read(metadata.getTypeInfo(), "TYPE_NAME", "CREATE_PARAMS")).contains("DECIMAL precision,scale");
    }

    /// Schema browsers call everything.
    @Test
    void answersEveryMetadataCallOrSaysThatItCannot() throws Exception {
        List<String> refused = new ArrayList<>();
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Stream.of(method.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 0 : type == boolean.class ? (Object) false : null)
                    .toArray();
            try {
                if (method.invoke(connection.getMetaData(), arguments) instanceof ResultSet rows) {
                    read(rows, rows.getMetaData().getColumnLabel(1));
                }
            } catch (InvocationTargetException e) {
                assertThat(e.getCause()).isInstanceOf(SQLFeatureNotSupportedException.class);
                refused.add(method.getName());
            }
        }
        assertThat(refused).containsExactlyInAnyOrder("getTablePrivileges", "getFunctionColumns");
    }

    @Test
    void refusesAUrlThatItCannotHonour() {
        for (String rest : List.of(
                "//localhost:10000/default",
                home + ";user=a",
                home + "?databse=a",
                home + "?database=none",
                home + "?a.b=%")) {
            assertThatThrownBy(() -> DriverManager.getConnection("jdbc:skep:" + rest))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("Hint");
        }
    }

    @Test
    void servesAPool() throws Exception {
        statement.execute("CREATE TABLE visits (who INT)");
        try (HikariDataSource pool = new HikariDataSource();
                ExecutorService threads = Executors.newFixedThreadPool(6)) {
            pool.setJdbcUrl("jdbc:skep:" + home);
            pool.setMaximumPoolSize(3);
            List<Callable<Integer>> visits = IntStream.range(0, 12)
                    .<Callable<Integer>>mapToObj(who -> () -> {
                        try (Connection borrowed = pool.getConnection();
                                PreparedStatement insert = borrowed.prepareStatement("INSERT INTO visits VALUES (?)")) {
                            insert.setInt(1, who);
                            return insert.executeUpdate();
                        }
                    })
                    .toList();
            for (Future<Integer> visit : threads.invokeAll(visits)) {
                assertThat(visit.get()).isEqualTo(1);
            }
        }
        assertThat(count("visits")).isEqualTo(12);
    }
}
