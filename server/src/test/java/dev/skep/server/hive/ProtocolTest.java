package dev.skep.server.hive;

import static dev.skep.server.RawClient.lines;
import static dev.skep.server.RawClient.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.server.RawClient;
import dev.skep.server.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TDownloadDataReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceReq;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TGetFunctionsReq;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TGetTableTypesReq;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoReq;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtocolTest {
    private static TestServer server;
    private RawClient client;

    @BeforeAll
    static void start(@TempDir Path home) {
        server = TestServer.trusting(home, Map.of());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void connect() throws Exception {
        client = RawClient.open(server.port(), "ann");
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    @Test
    void answersInTheVersionThatWasAskedFor() throws Exception {
        for (TProtocolVersion version : TProtocolVersion.values()) {
            assertThat(client.openSession(new TOpenSessionReq(version)).getServerProtocolVersion())
                    .isEqualTo(version);
            TFetchResultsResp fetched =
                    client.fetch(client.run("SELECT 7, 'x', CAST(NULL AS DOUBLE), binary('b')"), 10);
            if (version.compareTo(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6) >= 0) {
                assertThat(lines(fetched)).containsExactly("7|x|NULL|62");
            } else {
                assertThat(fetched.getResults().getRows().getFirst().getColVals())
                        .map(value -> RawClient.field((TBase<?, ?>) value.getFieldValue(), 1))
                        .containsExactly(7, "x", null, "b");
            }
        }
    }

    @Test
    void acceptsAVersionNewerThanItsOwn() throws Exception {
        try (RawClient future = RawClient.bare(server.port())) {
            TProtocol out = future.protocol();
            out.writeMessageBegin(new TMessage("OpenSession", TMessageType.CALL, 0));
            out.writeFieldBegin(new TField("req", TType.STRUCT, (short) 1));
            out.writeFieldBegin(new TField("client_protocol", TType.I32, (short) 1));
            out.writeI32(42);
            out.writeFieldBegin(new TField("username", TType.STRING, (short) 2));
            out.writeString("zoe");
            out.writeFieldStop();
            out.writeFieldStop();
            out.getTransport().flush();
            TOpenSessionResp response = future.calls().recv_OpenSession();
            assertThat(response.getServerProtocolVersion()).isEqualTo(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V11);
            TOperationHandle user =
                    future.execute(new TExecuteStatementReq(response.getSessionHandle(), "SELECT current_user()"));
            assertThat(future.rest(user)).containsExactly("zoe");
        }
    }

    @Test
    void anUnknownMethodGetsAReplyAndTheConnectionLives() throws Exception {
        assertThatThrownBy(() -> client.calls().DownloadData(new TDownloadDataReq(client.session())))
                .isInstanceOfSatisfying(
                        TApplicationException.class,
                        e -> assertThat(e.getType()).isEqualTo(TApplicationException.UNKNOWN_METHOD));
        assertThat(client.calls()
                        .GetDelegationToken(new TGetDelegationTokenReq(client.session(), "a", "b"))
                        .getStatus()
                        .getErrorMessage())
                .contains("not supported");
        assertThat(client.query("SELECT 1")).containsExactly("1");
    }

    @Test
    void getInfoAnswersEveryKey() throws Exception {
        Map<TGetInfoType, Object> answers = new HashMap<>();
        for (TGetInfoType key : TGetInfoType.values()) {
            TGetInfoResp response = client.calls().GetInfo(new TGetInfoReq(client.session(), key));
            ok(response.getStatus());
            answers.put(key, response.getInfoValue().getFieldValue());
        }
        assertThat(answers)
                .containsEntry(TGetInfoType.CLI_DBMS_NAME, "Apache Hive")
                .containsEntry(TGetInfoType.CLI_USER_NAME, "ann");
        assertThat(answers.get(TGetInfoType.CLI_ODBC_KEYWORDS).toString().split(",", -1))
                .contains("LATERAL", "SELECT");
    }

    @Test
    void aSessionHasItsOwnDatabaseSettingsVariablesAndTemporaryTables() throws Exception {
        client.run("CREATE DATABASE harbour");
        try (RawClient other = RawClient.bare(server.port())) {
            TOpenSessionReq request = new TOpenSessionReq();
            request.setConfiguration(
                    Map.of("use:database", "harbour", "set:hivevar:boat", "Gull", "set:hiveconf:a.b", "1", "c.d", "2"));
            ok(other.openSession(request).getStatus());
            other.run("CREATE TEMPORARY TABLE default.mine AS SELECT 1 AS one");
            assertThat(
                            other.query(
                                    "SELECT current_database(), '${boat}', ${hiveconf:a.b} + ${hiveconf:c.d}, one FROM default.mine"))
                    .containsExactly("harbour|Gull|3|1");
            assertThat(client.query("SELECT current_database(), '${boat}'")).containsExactly("default|${boat}");
            assertThat(client.failure("SELECT * FROM mine").getErrorCode()).isEqualTo(10001);

            request.setConfiguration(Map.of("use:database", "nowhere"));
            assertThat(other.openSession(request).getStatus().getErrorMessage())
                    .contains("Database does not exist: nowhere");
            request.setConfiguration(Map.of("hive.server2.proxy.user", "someone"));
            assertThat(other.openSession(request).getStatus().getErrorMessage()).contains("not supported");
        }
    }

    @Test
    void anOverlayHoldsForOneStatement() throws Exception {
        TExecuteStatementReq request = client.request(
                "SELECT CAST(CAST('2024-01-01 12:00:00 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE) AS STRING), '${x}', CAST('2024-01-01 12:00:00 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE)");
        request.setConfOverlay(Map.of("hive.local.time.zone", "Asia/Tokyo", "hivevar:x", "y"));
        assertThat(client.rest(client.execute(request)))
                .containsExactly("2024-01-01 21:00:00.0 Asia/Tokyo|y|2024-01-01 21:00:00.0 Asia/Tokyo");
        assertThat(client.query("SELECT '${hiveconf:hive.local.time.zone}', '${x}'"))
                .containsExactly("UTC|${x}");
    }

    @Test
    void valuesAndNullsSurviveEveryCutOfTheBatches() throws Exception {
        String query = """
                SELECT if(n % 3 = 0, NULL, n % 2 = 0), if(n % 5 = 0, NULL, CAST(n % 256 - 128 AS TINYINT)), CAST(-n AS SMALLINT),
                       if(n % 7 = 0, NULL, n), n * 1000000007L, if(n % 11 = 0, NULL, n / 4), if(n % 13 = 0, NULL, concat('é', n))
                FROM numbers ORDER BY n""";
        List<String> expected = IntStream.range(0, 10_000)
                .mapToObj(n -> String.join(
                        "|",
                        unless(n % 3, n % 2 == 0),
                        unless(n % 5, n % 256 - 128),
                        "" + -n,
                        unless(n % 7, n),
                        "" + n * 1_000_000_007L,
                        unless(n % 11, n / 4.0),
                        unless(n % 13, "é" + n)))
                .toList();
        Random random = new Random(6);
        TOperationHandle operation = client.run(query);
        for (int at = 0; at < expected.size(); ) {
            int size = 1 + random.nextInt(random.nextBoolean() ? 20 : 5000);
            TFetchResultsResp fetched = client.fetch(operation, size);
            assertThat(fetched.getResults().getStartRowOffset()).isEqualTo(at);
            assertThat(lines(fetched)).isEqualTo(expected.subList(at, Math.min(expected.size(), at + size)));
            at += size;
        }
        TFetchResultsResp end = client.fetch(operation, 10);
        assertThat(end.isHasMoreRows()).isFalse();
        assertThat(end.getResults().getColumns()).hasSize(7);
        assertThat(lines(end)).isEmpty();
    }

    @Test
    void aNullCarriesNothingOfTheValueThatItHides() throws Exception {
        TRowSet rows = client.fetch(
                        client.run("SELECT nullif(n, 77), nullif(n / 1, 77), nullif(string(n), '77') FROM numbers"),
                        100)
                .getResults();
        assertThat(rows.getColumns().get(0).getI32Val().getValues().get(77)).isZero();
        assertThat(rows.getColumns().get(1).getDoubleVal().getValues().get(77)).isZero();
        assertThat(rows.getColumns().get(2).getStringVal().getValues().get(77)).isEmpty();
    }

    @Test
    void noFetchIsEmptyBeforeTheEnd() throws Exception {
        assertThat(client.query("SELECT n FROM numbers WHERE n % 4999 = 0")).containsExactly("0", "4999", "9998");
        assertThat(lines(client.fetch(client.start("SELECT count(*) FROM numbers"), 0)))
                .containsExactly("10000");
    }

    @Test
    void fetchesMayChangeTheirSizeAndStartAgain() throws Exception {
        TOperationHandle operation = client.run("SELECT n FROM numbers ORDER BY n");
        int next = 0;
        for (int size : List.of(1000, 1000, 7, 4096, 1, 1)) {
            assertThat(lines(client.fetch(operation, size)))
                    .hasSize(size)
                    .startsWith("" + next)
                    .endsWith("" + (next + size - 1));
            next += size;
        }
        TFetchResultsReq again = new TFetchResultsReq(operation, TFetchOrientation.FETCH_FIRST, 1);
        assertThat(lines(client.calls().FetchResults(again))).containsExactly("0");
        assertThat(client.rest(operation)).hasSize(9999).startsWith("1").endsWith("9999");
    }

    @Test
    void wideRowsComeInFetchesOfBoundedSize() throws Exception {
        TOperationHandle operation = client.run("SELECT repeat('x', 1000000) FROM numbers WHERE n < 20");
        int first = lines(client.fetch(operation, Long.MAX_VALUE)).size();
        assertThat(first).isBetween(1, 10);
        assertThat(client.rest(operation)).hasSize(20 - first).allMatch(row -> row.length() == 1_000_000);
    }

    @Test
    void aResultOfAnySizeStreamsAndCanBeCancelled() throws Exception {
        TOperationHandle operation = client.start(TestServer.HUGE);
        assertThat(client.await(operation).getOperationState()).isEqualTo(TOperationState.FINISHED_STATE);
        for (int i = 0; i < 30; i++) {
            assertThat(client.fetch(operation, 10_000)
                            .getResults()
                            .getColumns()
                            .getFirst()
                            .getI32Val()
                            .getValues())
                    .hasSize(10_000);
        }
        TFetchResultsReq again = new TFetchResultsReq(operation, TFetchOrientation.FETCH_FIRST, 1);
        assertThat(client.calls().FetchResults(again).getStatus().getSqlState()).isEqualTo("0A000");
        ok(client.calls().CancelOperation(new TCancelOperationReq(operation)).getStatus());
        assertThat(client.fetch(operation, 10).getStatus().getSqlState()).isEqualTo("HY008");
        assertThat(client.query("SELECT 1")).containsExactly("1");
    }

    @Test
    void aSessionRunsAnotherStatementBesideAHalfReadResult() throws Exception {
        TOperationHandle first = client.run("SELECT a.n FROM numbers a, numbers b WHERE b.n < 70");
        assertThat(lines(client.fetch(first, 5))).hasSize(5);
        assertThat(client.query("SELECT 2")).containsExactly("2");
        assertThat(client.rest(first)).hasSize(700_000 - 5);
    }

    @Test
    void aSmallResultCanBeReadAgain() throws Exception {
        TOperationHandle operation = client.run("SELECT n FROM numbers WHERE n < 5000");
        List<String> rows = client.rest(operation);
        assertThat(lines(
                        client.calls().FetchResults(new TFetchResultsReq(operation, TFetchOrientation.FETCH_FIRST, 2))))
                .containsExactly("0", "1");
        assertThat(client.rest(operation)).isEqualTo(rows.subList(2, 5000));
    }

    @Test
    void aFailureLateInAStreamIsTheAnswerToAFetch() throws Exception {
        TOperationHandle operation = client.run(
                "SELECT assert_true(k < 900000), k FROM (SELECT a.n * 100 + b.n AS k FROM numbers a, numbers b WHERE b.n < 100 ORDER BY k LIMIT 2000000) t");
        TFetchResultsResp fetched;
        do {
            fetched = client.fetch(operation, 100_000);
        } while (fetched.isHasMoreRows());
        assertThat(fetched.getStatus().getErrorMessage()).containsIgnoringCase("assert");
    }

    @Test
    void statementsWaitTheirTurnShowProgressAndAreCancelledOneByOne() throws Exception {
        TOperationHandle running = client.start(TestServer.ENDLESS);
        TOperationHandle waiting = client.start("CREATE TABLE never AS SELECT 1 AS one");
        TOperationHandle write = client.start(
                "WITH few AS (SELECT n FROM numbers WHERE n < 3) INSERT OVERWRITE DIRECTORY '/few' SELECT * FROM few");
        assertThat(List.of(running, waiting, write))
                .map(TOperationHandle::isHasResultSet)
                .containsExactly(true, false, false);
        TGetOperationStatusResp status = client.status(running);
        assertThat(status.getOperationState()).isEqualTo(TOperationState.RUNNING_STATE);
        assertThat(status.getProgressUpdateResponse().getStatus()).isEqualTo(TJobExecutionStatus.IN_PROGRESS);
        assertThat(client.status(waiting).getOperationState()).isEqualTo(TOperationState.PENDING_STATE);
        for (TOperationHandle operation : List.of(waiting, running)) {
            ok(client.calls()
                    .CancelOperation(new TCancelOperationReq(operation))
                    .getStatus());
            assertThat(client.await(operation).getOperationState()).isEqualTo(TOperationState.CANCELED_STATE);
        }
        assertThat(client.await(write).getNumModifiedRows()).isEqualTo(3);
        assertThat(client.query("SHOW TABLES LIKE 'never'")).isEmpty();
    }

    @Test
    void aStatementTimesOutByItsRequestOrTheSetting() throws Exception {
        TExecuteStatementReq request = client.request(TestServer.ENDLESS);
        request.setRunAsync(true);
        request.setQueryTimeout(1);
        assertThat(client.await(client.execute(request)).getOperationState()).isEqualTo(TOperationState.TIMEDOUT_STATE);
        client.run("SET hive.query.timeout.seconds=100ms");
        assertThat(client.failure(TestServer.ENDLESS).getSqlState()).isEqualTo("HYT00");
    }

    @Test
    void errorsCarryHivesNumbersStatesAndWords() throws Exception {
        TStatus missing = client.failure("SELECT * FROM numbrs");
        assertThat(missing.getErrorCode()).isEqualTo(10001);
        assertThat(missing.getSqlState()).isEqualTo("42S02");
        assertThat(missing.getErrorMessage())
                .containsPattern("^Error while compiling statement: FAILED: SemanticException.*Table not found numbrs")
                .contains("Did you mean 'numbers'?");
        assertThat(client.failure("DESCRIBE default.nope").getErrorMessage())
                .containsPattern("SemanticException.*Table not found default.nope");
        assertThat(client.failure("selec 1").getSqlState()).isEqualTo("42000");
        assertThat(client.failure("").getSqlState()).isEqualTo("42000");
        TGetOperationStatusResp overflow = client.await(client.start("SELECT n * 2000000000 FROM numbers"));
        assertThat(overflow.getOperationState()).isEqualTo(TOperationState.ERROR_STATE);
        assertThat(overflow.getSqlState()).isEqualTo("22003");
    }

    @Test
    void messagesArriveOnceAsLogs(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("ages"), "1\nold\n");
        client.run("CREATE EXTERNAL TABLE ages (age INT) LOCATION '" + folder.toUri() + "'");
        TOperationHandle operation = client.run("SELECT * FROM ages");
        assertThat(client.rest(operation)).containsExactly("1", "NULL");
        List<String> log = client.log(operation, TFetchOrientation.FETCH_NEXT);
        assertThat(log).hasSize(2);
        assertThat(log.getFirst())
                .contains(
                        client.calls().GetQueryId(new TGetQueryIdReq(operation)).getQueryId());
        assertThat(log.getLast()).contains("NULL", "old");
        assertThat(client.log(operation, TFetchOrientation.FETCH_NEXT)).isEmpty();
        assertThat(client.log(operation, TFetchOrientation.FETCH_FIRST)).isEqualTo(log);
    }

    @Test
    void showAndDescribeHaveTheShapesThatToolsParse() throws Exception {
        client.run("CREATE TABLE trips (boat INT COMMENT 'hull') PARTITIONED BY (day STRING)");
        assertThat(headings(client.run("SHOW TABLES"))).containsExactly("tab_name");
        assertThat(headings(client.run("DESCRIBE trips"))).containsExactly("col_name", "data_type", "comment");
        assertThat(client.query("DESCRIBE trips"))
                .containsExactly(
                        "boat|int|hull",
                        "day|string|",
                        "|NULL|NULL",
                        "# Partition Information|NULL|NULL",
                        "# col_name|data_type|comment",
                        "day|string|");
        assertThat(client.query("DESCRIBE FORMATTED trips"))
                .startsWith("boat|int|hull")
                .contains("Owner:|ann|NULL");
        assertThat(client.query("SHOW COLUMNS IN trips")).containsExactly("boat", "day");
    }

    @Test
    void everyMetadataCallLists() throws Exception {
        client.run("CREATE DATABASE fleet");
        client.run("CREATE TABLE fleet.boats (id INT, PRIMARY KEY (id) DISABLE)");
        client.run("CREATE TABLE fleet.oars (boat INT, FOREIGN KEY (boat) REFERENCES fleet.boats (id) DISABLE)");
        TCLIService.Client calls = client.calls();
        TSessionHandle session = client.session();
        TGetTablesReq tables = new TGetTablesReq(session);
        tables.setSchemaName("fle%");
        tables.setTableName("b_ats");
        TGetColumnsReq columns = new TGetColumnsReq(session);
        columns.setSchemaName("fleet");
        TGetPrimaryKeysReq keys = new TGetPrimaryKeysReq(session);
        keys.setSchemaName("fleet");
        keys.setTableName("boats");
        TGetCrossReferenceReq references = new TGetCrossReferenceReq(session);
        references.setParentSchemaName("fleet");
        references.setParentTableName("boats");

        assertThat(headings(calls.GetCatalogs(new TGetCatalogsReq(session)).getOperationHandle()))
                .containsExactly("TABLE_CAT");
        assertThat(client.rest(calls.GetSchemas(new TGetSchemasReq(session)).getOperationHandle()))
                .anyMatch(row -> row.startsWith("fleet|"));
        assertThat(client.rest(
                        calls.GetTableTypes(new TGetTableTypesReq(session)).getOperationHandle()))
                .contains("TABLE", "VIEW");
        assertThat(client.rest(calls.GetTypeInfo(new TGetTypeInfoReq(session)).getOperationHandle()))
                .anyMatch(row -> row.startsWith("DECIMAL|3|38"));
        assertThat(client.rest(calls.GetTables(tables).getOperationHandle()))
                .singleElement()
                .asString()
                .contains("|fleet|boats|TABLE|");
        assertThat(client.rest(calls.GetColumns(columns).getOperationHandle()))
                .hasSize(2)
                .first()
                .asString()
                .contains("|boats|id|4|INT|");
        assertThat(client.rest(calls.GetFunctions(new TGetFunctionsReq(session, "upper"))
                        .getOperationHandle()))
                .hasSize(1);
        assertThat(client.rest(calls.GetPrimaryKeys(keys).getOperationHandle()))
                .singleElement()
                .asString()
                .contains("|boats|id|1|");
        assertThat(client.rest(calls.GetCrossReference(references).getOperationHandle()))
                .singleElement()
                .asString()
                .contains("|oars|boat|");
    }

    @Test
    void tooLongAStatementIsRefusedAndTheSessionLives() throws Exception {
        assertThat(client.failure("SELECT 1" + " ".repeat(HiveService.LONGEST_STATEMENT))
                        .getSqlState())
                .isEqualTo("54000");
        assertThatThrownBy(() -> client.run(" ".repeat(33 << 20)))
                .isInstanceOf(TApplicationException.class)
                .hasMessageContaining("limit of 32 MB");
        assertThat(client.query("SELECT 1")).containsExactly("1");
    }

    @Test
    void operationsThatAreNeverClosedMakeWayOnlyOnceTheyAreRead() throws Exception {
        TOperationHandle read = client.run("SELECT 0");
        client.rest(read);
        TOperationHandle unread = client.run("SELECT 1");
        for (int i = 1; i < ClientSession.MOST_OPERATIONS; i++) {
            client.run("SET x");
        }
        assertThat(client.status(read).getStatus().getErrorMessage()).startsWith("Invalid OperationHandle");
        assertThat(client.failure("SELECT 2").getSqlState()).isEqualTo("54000");
        assertThat(client.rest(unread)).containsExactly("1");
        assertThat(client.query("SELECT 2")).containsExactly("2");
    }

    private List<String> headings(TOperationHandle operation) throws TException {
        TGetResultSetMetadataResp response =
                client.calls().GetResultSetMetadata(new TGetResultSetMetadataReq(operation));
        return Lists.map(response.getSchema().getColumns(), TColumnDesc::getColumnName);
    }

    private static String unless(int remainder, Object value) {
        return remainder == 0 ? "NULL" : value.toString();
    }
}
