package dev.skep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.session.Skep;
import dev.skep.testkit.HiveDriver;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("peers")
class DiscoveryTest {
    private static final HiveDriver DRIVER = new HiveDriver("4.0.1");

    @TempDir
    Path folder;

    private TestingServer zookeeper;
    private CuratorFramework observer;

    /// A server in a process that can be killed. It ends with its standard input.
    static final class Mortal {
        static void main(String[] arguments) throws IOException {
            try (var _ = TestServer.trusting(Path.of(arguments[0]), settings(arguments[1], "mortal"))) {
                System.out.println("ready");
                System.in.readAllBytes();
            }
        }
    }

    @BeforeEach
    void start() throws Exception {
        String loopback = InetAddress.getLoopbackAddress().getHostAddress();
        zookeeper = new TestingServer(
                new InstanceSpec(null, -1, -1, -1, true, -1, -1, -1, Map.of("clientPortAddress", loopback), loopback),
                true);
        observer = CuratorFrameworkFactory.newClient(zookeeper.getConnectString(), new RetryOneTime(100));
        observer.start();
    }

    @AfterEach
    void stop() throws IOException {
        observer.close();
        zookeeper.close();
    }

    @Test
    void clientsMoveOnWhenAServerDies() throws Exception {
        Process mortal = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Mortal.class.getName(),
                        folder.resolve("mortal").toString(),
                        zookeeper.getConnectString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertThat(mortal.inputReader().readLine()).isEqualTo("ready");
            assertThat(whoAnswers("")).isEqualTo("mortal");
            try (TestServer survivor = TestServer.trusting(
                    folder.resolve("survivor"), settings(zookeeper.getConnectString(), "survivor"))) {
                assertThat(nodes())
                        .hasSize(2)
                        .anyMatch(node -> node.matches(
                                "serverUri=127.0.0.1:" + survivor.port() + ";version=4.0.1;sequence=\\d{10}"));
                mortal.destroyForcibly().waitFor();
                for (int i = 0; i < 6; i++) {
                    assertThat(whoAnswers("")).isEqualTo("survivor");
                }
                assertThat(nodes()).hasSize(2);
            }
            assertThat(nodes())
                    .as("only the dead server's node, until its session expires")
                    .hasSize(1);
        } finally {
            mortal.destroyForcibly();
        }
    }

    @Test
    void theNodeTellsOfHttpAndTlsAndComesBackIfItIsLost() throws Exception {
        Map<String, String> settings = settings(zookeeper.getConnectString(), "secure");
        settings.putAll(TestServer.tls(folder));
        settings.putAll(Map.of("hive.server2.transport.mode", "http", "hive.server2.thrift.http.port", "0"));
        try (var _ = TestServer.withPasswords(folder.resolve("home"), settings)) {
            String node = "/hiveserver2/" + nodes().getFirst();
            assertThat(observer.getData().forPath(node)).asString().contains("transport.mode=http", "use.SSL=true");
            observer.delete().forPath(node);
            TestServer.eventually(() -> !nodes().isEmpty());
            assertThat(whoAnswers(";sslTrustStore=" + folder.resolve("server.p12") + ";trustStorePassword="
                            + TestServer.KEYSTORE_PASSWORD))
                    .isEqualTo("secure");
        }
    }

    @Test
    void aServerThatCannotRegisterDoesNotStart() throws Exception {
        zookeeper.stop();
        Map<String, String> settings = settings(zookeeper.getConnectString(), "lonely");
        settings.put("hive.zookeeper.connection.timeout", "300ms");
        try (Skep skep = TestServer.open(folder, settings)) {
            assertThatThrownBy(() -> SkepServer.start(skep, false, System.err::println))
                    .hasMessage("Cannot register in ZooKeeper at " + zookeeper.getConnectString());
        }
    }

    private static Map<String, String> settings(String quorum, String name) {
        return new HashMap<>(Map.of(
                "hive.server2.support.dynamic.service.discovery",
                "true",
                "hive.zookeeper.quorum",
                quorum,
                "hive.zookeeper.session.timeout",
                "10m",
                "server.name",
                name));
    }

    private List<String> nodes() {
        try {
            return observer.getChildren().forPath("/hiveserver2");
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private String whoAnswers(String options) throws SQLException {
        String url = "jdbc:hive2://" + zookeeper.getConnectString()
                + "/;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace=hiveserver2";
        try (Connection connection = DRIVER.connect(url + options, "admin", TestServer.PASSWORD);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT '${hiveconf:server.name}'")) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
