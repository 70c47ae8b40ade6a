package dev.skep.server.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.server.TestServer;
import dev.skep.testkit.HiveDriver;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// Two releases of Hive's driver, on every transport, with TLS and without.
@Tag("peers")
class HiveJdbcTest {
    private static final Map<String, HiveDriver> DRIVERS = new HashMap<>();

    @TempDir
    static Path folder;

    private static TestServer plain;
    private static TestServer encrypted;

    @BeforeAll
    static void start() throws Exception {
        plain = TestServer.withPasswords(folder.resolve("plain"), Map.of());
        encrypted = TestServer.withPasswords(folder.resolve("encrypted"), TestServer.tls(folder));
    }

    @AfterAll
    static void stop() {
        plain.close();
        encrypted.close();
    }

    static Stream<Arguments> ways() {
        String http = ";transportMode=http;httpPath=cliservice";
        return Stream.of("4.0.1", "3.1.3")
                .flatMap(version -> Stream.of("", ";auth=noSasl", http, ";ssl=true", ";ssl=true" + http)
                        .map(options -> Arguments.of(version, options)));
    }

    @ParameterizedTest
    @MethodSource("ways")
    void readsEveryType(String version, String options) throws SQLException {
        try (Connection connection = connect(version, options, "ann", TestServer.PASSWORD);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(EveryType.QUERY)) {
            List<String> types = new ArrayList<>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                types.add(rows.getMetaData().getColumnTypeName(i));
            }
            assertThat(String.join(",", types))
                    .isEqualTo(
                            "boolean,tinyint,smallint,int,bigint,float,double,decimal,decimal,string,varchar,char,binary,date,timestamp,array,map,struct,string,void,timestamp with local time zone,interval_year_month,interval_day_time");
            assertThat(List.of(
                            rows.getMetaData().getPrecision(8),
                            rows.getMetaData().getScale(8),
                            rows.getMetaData().getPrecision(11)))
                    .containsExactly(5, 2, 10);
            assertThat(rows.next()).isTrue();
            assertThat(values(rows).subList(0, 20))
                    .containsExactly(
                            true,
                            (byte) -128,
                            (short) 32767,
                            -7,
                            Long.MAX_VALUE,
                            0.1,
                            1e300,
                            new BigDecimal("1.50"),
                            new BigDecimal("12345678901234567890123456789.012"),
                            "Åland ⛵\uFFFD",
                            "Gull",
                            "ab  ",
                            new byte[] {0, -1},
                            Date.valueOf("2024-02-29"),
                            Timestamp.valueOf("2024-02-29 01:02:03.123456789"),
                            "[1,null]",
                            "{\"k\":\"v\"}",
                            "{\"a\":1}",
                            "{0:1}",
                            null);
            assertThat(List.of(rows.getString(21), rows.getString(22), rows.getString(23)))
                    .containsExactly("2024-02-29 01:02:03.0 UTC", "1-2", "3 04:05:06.000000000");
            assertThat(rows.next()).isTrue();
            assertThat(values(rows)).containsOnlyNulls();
            assertThat(rows.next()).isFalse();
        }
    }

    @ParameterizedTest
    @MethodSource("ways")
    void insertsListsAndStreams(String version, String options) throws SQLException {
        try (Connection connection = connect(
                        version,
                        options + "?hive.exec.dynamic.partition=true#boat=Gull",
                        "admin",
                        TestServer.PASSWORD);
                Statement statement = connection.createStatement()) {
            assertThat(statement.execute("CREATE TABLE boats (id INT, name STRING)"))
                    .isFalse();
            // Drivers before 4.0 do not ask for the count.
            assertThat(statement.executeUpdate("INSERT INTO boats VALUES (1, '${boat}'), (2, NULL)"))
                    .isEqualTo(version.startsWith("3") ? 0 : 2);
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO boats VALUES (?, ?)")) {
                insert.setInt(1, 3);
                insert.setString(2, "Wren's");
                insert.execute();
            }
            assertThat(column(statement.executeQuery("SELECT * FROM boats ORDER BY id"), "name"))
                    .containsExactly("Gull", null, "Wren's");
            assertThat(column(statement.executeQuery("SHOW TABLES"), "tab_name"))
                    .containsExactly("boats", "numbers");

            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(metadata.getDatabaseProductName()).isEqualTo("Apache Hive");
            assertThat(connection.isValid(0)).isTrue();
            assertThat(connection.getSchema()).isEqualTo("default");
            assertThat(column(metadata.getCatalogs(), "TABLE_CAT")).isEmpty();
            assertThat(column(metadata.getSchemas(), "TABLE_SCHEM")).contains("default");
            assertThat(column(metadata.getTableTypes(), "TABLE_TYPE")).contains("TABLE", "VIEW");
            assertThat(column(metadata.getTables(null, "default", "b%", new String[] {"TABLE"}), "TABLE_NAME"))
                    .containsExactly("boats");
            assertThat(column(metadata.getColumns(null, "default", "boats", "%"), "TYPE_NAME"))
                    .containsExactly("INT", "STRING");
            assertThat(column(metadata.getTypeInfo(), "TYPE_NAME")).contains("DECIMAL");
            assertThat(column(metadata.getFunctions(null, null, "uppe_"), "FUNCTION_NAME"))
                    .containsExactly("upper");
            assertThat(column(metadata.getPrimaryKeys(null, "default", "boats"), "COLUMN_NAME"))
                    .isEmpty();
            statement.execute("DROP TABLE boats PURGE");

            long sum = 0;
            try (ResultSet rows =
                    statement.executeQuery("SELECT a.n, repeat('x', 50) FROM numbers a, numbers b WHERE b.n < 10")) {
                while (rows.next()) {
                    sum += rows.getInt(1);
                }
            }
            assertThat(sum).isEqualTo(10L * 9999 * 10_000 / 2);
        }
    }

    @ParameterizedTest
    @MethodSource("ways")
    void cancelsAndReadsErrors(String version, String options) throws Exception {
        assertThatThrownBy(() -> connect(version, options, "guest" + version + options.length(), "guess"))
                .hasMessageMatching("(?s).*(Wrong user name or password|401).*");
        try (Connection connection = connect(version, options, "admin", TestServer.PASSWORD);
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute("SELECT * FROM nowhere"))
                    .isInstanceOfSatisfying(SQLException.class, e -> {
                        assertThat(e.getSQLState()).isEqualTo("42S02");
                        assertThat(e.getErrorCode()).isEqualTo(10001);
                        assertThat(e.getMessage()).containsPattern("SemanticException.*Table not found nowhere");
                    });
            FutureTask<Boolean> endless = new FutureTask<>(() -> statement.execute(TestServer.ENDLESS));
            Thread.ofPlatform().start(endless);
            TestServer.eventually(() -> hasLog(statement));
            statement.cancel();
            assertThatThrownBy(endless::get).hasMessageContaining("Query was cancelled");
            if (options.isEmpty()) {
                statement.setQueryTimeout(1);
                assertThatThrownBy(() -> statement.execute(TestServer.ENDLESS)).isInstanceOf(SQLTimeoutException.class);
                statement.setQueryTimeout(0);
            }
            assertThat(column(statement.executeQuery("SELECT 1 AS one"), "one")).containsExactly("1");
        }
    }

    private static Connection connect(String version, String options, String user, String password)
            throws SQLException {
        String trust = ";ssl=true;sslTrustStore=" + folder.resolve("server.p12") + ";trustStorePassword="
                + TestServer.KEYSTORE_PASSWORD;
        int port = (options.contains("ssl") ? encrypted : plain).port();
        return DRIVERS.computeIfAbsent(version, _ -> new HiveDriver(version))
                .connect(
                        "jdbc:hive2://localhost:" + port + "/default" + options.replace(";ssl=true", trust),
                        user,
                        password);
    }

    /// The driver has a log to show only once it holds the statement's handle, without which it cannot cancel.
    private static boolean hasLog(Statement statement) {
        try {
            return !((List<?>) statement.getClass().getMethod("getQueryLog").invoke(statement)).isEmpty();
        } catch (ReflectiveOperationException _) {
            return false;
        }
    }

    private static List<Object> values(ResultSet rows) throws SQLException {
        List<Object> values = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            values.add(rows.getObject(i));
        }
        return values;
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                values.add(rows.getString(name));
            }
        }
        return values;
    }
}
