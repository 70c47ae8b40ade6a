package dev.skep.server.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.server.TestServer;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.testkit.Peer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Hive's Beeline, and Python's clients, as the programs that they are.
@Tag("peers")
class ProgramsTest {
    private static final String HTTP = ";transportMode=http;httpPath=cliservice";

    @TempDir
    static Path folder;

    private static TestServer trusting;
    private static TestServer plain;
    private static TestServer encrypted;

    private record Run(int exitCode, String out, String err) {}

    @BeforeAll
    static void start() throws Exception {
        trusting = TestServer.trusting(folder.resolve("trusting"), Map.of());
        plain = TestServer.withPasswords(folder.resolve("plain"), Map.of());
        encrypted = TestServer.withPasswords(folder.resolve("encrypted"), TestServer.tls(folder));
    }

    @AfterAll
    static void stop() {
        List.of(trusting, plain, encrypted).forEach(TestServer::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", HTTP, ";ssl=true", ";ssl=true" + HTTP})
    void beeline(String options) throws Exception {
        Path ages = Files.writeString(folder.resolve("ages.txt"), "1\nold\n");
        Path script = Files.writeString(
                folder.resolve("script.hql"),
                String.join(
                                ";\n",
                                "CREATE TABLE ages (age INT)",
                                "LOAD DATA LOCAL INPATH '" + ages + "' INTO TABLE ages",
                                "INSERT INTO ages VALUES (${first}), (3)",
                                "SELECT sum(age) AS total FROM ages",
                                EveryType.QUERY,
                                "!tables",
                                "DROP TABLE ages PURGE",
                                "SELECT * FROM ages;\n")
                        .replace("!tables;", "!tables"));
        String trust = options.contains("ssl")
                ? ";sslTrustStore=" + folder.resolve("server.p12") + ";trustStorePassword="
                        + TestServer.KEYSTORE_PASSWORD
                : "";
        Run run = finish(startBeeline(
                options.contains("ssl") ? encrypted : plain,
                options + trust,
                "--hivevar",
                "first=2",
                "-f",
                script.toString()));
        assertThat(run.out())
                .as(run.err())
                .contains("total\n6\n", ",default,ages,TABLE,")
                .contains(
                        "true,-128,32767,-7,9223372036854775807,0.1,1.0E300,1.50,12345678901234567890123456789.012,Åland ⛵\uFFFD,Gull,ab  ,")
                .contains(
                        ",2024-02-29,2024-02-29 01:02:03.123456789,[1,null],{\"k\":\"v\"},{\"a\":1},{0:1},NULL,2024-02-29 01:02:03.0 UTC,1-2,3 04:05:06.000000000\n");
        assertThat(run.err())
                .contains(
                        "Connected to: Apache Hive",
                        "2 rows affected",
                        "Table not found ages",
                        "(state=42S02,code=10001)")
                .containsOnlyOnce("'old'");
        assertThat(run.exitCode()).isEqualTo(2);
    }

    @Test
    void beelineShowsProgressUntilItsStatementIsKilled() throws Exception {
        Process beeline = startBeeline(trusting, "", "-e", TestServer.ENDLESS);
        TestServer.eventually(() -> !beeline.isAlive() || read("err").contains("ELAPSED TIME"));
        try (Skep skep = Skep.open(folder.resolve("trusting"));
                Session session = skep.openSession()) {
            session.update("KILL QUERY '"
                    + trusting.server().sessions().getFirst().statementIds().getFirst() + "'");
        }
        assertThat(finish(beeline).err()).contains("Query was cancelled");
    }

    @Test
    void pyHiveSqlAlchemyAndImpyla() throws Exception {
        ProcessBuilder python =
                new ProcessBuilder(Peer.install("python-clients").toString(), "-Wignore", "src/test/python/clients.py");
        python.environment()
                .putAll(Map.of(
                        "TRUSTING_PORT", "" + trusting.port(),
                        "PLAIN_PORT", "" + plain.port(),
                        "TLS_PORT", "" + encrypted.port(),
                        "SSL_CERT_FILE", folder.resolve("server.pem").toString()));
        Files.writeString(
                folder.resolve("in"), String.join("\n", TestServer.PASSWORD, TestServer.ENDLESS, EveryType.QUERY));
        Run run = finish(start(python));
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out().lines()).hasSize(13);
    }

    private static Process startBeeline(TestServer server, String options, String... more) throws IOException {
        Files.writeString(folder.resolve("in"), "");
        Path password = Files.writeString(folder.resolve("password"), TestServer.PASSWORD);
        List<String> command = List.of(
                Peer.script("beeline/run").toString(),
                "-u",
                "jdbc:hive2://localhost:" + server.port() + "/default" + options,
                "-n",
                "admin",
                "-w",
                password.toString(),
                "--outputformat=csv2");
        return start(new ProcessBuilder(Lists.concat(command, List.of(more))));
    }

    private static Process start(ProcessBuilder program) throws IOException {
        program.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        return program.redirectInput(folder.resolve("in").toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
    }

    private static Run finish(Process process) throws InterruptedException {
        return new Run(process.waitFor(), read("out"), read("err"));
    }

    private static String read(String name) {
        try {
            return new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
