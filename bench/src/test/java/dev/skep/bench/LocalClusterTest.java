package dev.skep.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.core.Lists;
import dev.skep.session.ResultListener;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// The life of Spark's application, on workers that Skep starts itself.
@Tag("peers")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class LocalClusterTest {
    private static final String SECRET = "not-for-anyones-eyes";
    private static final String QUERY = "SELECT sum(n) FROM numbers";

    @TempDir
    static Path folder;

    private static Skep skep;

    @BeforeAll
    static void open() throws IOException {
        TestCluster.useBuiltPlugins();
        skep = Skep.open(
                folder.resolve("Skep's home"),
                Map.of(
                        "spark.master", "local-cluster[2,1,1024]",
                        "spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1",
                        "spark.hadoop.fs.azure.account.key.boats", SECRET,
                        "skep.spark.min.input", "0"));
        try (Session session = skep.openSession()) {
            session.update("CREATE TABLE numbers AS SELECT explode(array(1, 2, 3)) AS n");
            session.update("GRANT SELECT ON numbers TO ROLE public");
        }
    }

    @AfterAll
    static void closingLeavesNothing() throws Exception {
        List<ProcessHandle> started = ProcessHandle.current().descendants().toList();
        skep.close();
        for (ProcessHandle process : started) {
            process.onExit().get(1, TimeUnit.MINUTES);
        }
        assertThat(skep.home().resolve("spill")).isEmptyDirectory();
    }

    @Test
    void oneApplicationServesAllSessions() {
        try (Session first = skep.openSession();
                Session second = skep.openCheckedSession("ann")) {
            second.update("SET spark.executor.memory=64g");
            assertThat(application(first)).isEqualTo(application(second));
        }
    }

    @Test
    void otherSettingsAreRefusedWhileItIsInUse() {
        try (Session first = skep.openSession();
                Session second = skep.openSession()) {
            first.set("hive.execution.engine", "spark");
            second.set("hive.execution.engine", "spark");
            second.set("spark.executor.memory", "900m");
            List<Throwable> refusals = new ArrayList<>();
            first.execute(QUERY, new ResultListener() {
                @Override
                public void message(String text) {
                    refusals.add(org.assertj.core.api.Assertions.catchThrowable(() -> second.update(QUERY)));
                }
            });
            assertThat(refusals.getFirst()).hasMessageContaining("other values of spark.executor.memory");
        }
    }

    @Test
    void secretsStayOffItsPagesAndOutOfItsLog() throws IOException {
        try (Session session = skep.openSession()) {
            Matcher line = Pattern.compile("Application = (.*), Tracking URL = (http://127.0.0.1:\\d+)")
                    .matcher(application(session));
            assertThat(line.find()).isTrue();
            URI page = URI.create(line.group(2) + "/api/v1/applications/" + line.group(1) + "/environment");
            try (InputStream in = page.toURL().openStream()) {
                assertThat(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                        .contains("account.key.boats")
                        .doesNotContain(SECRET)
                        .doesNotContainPattern("authenticate.secret\",\\s*\"[0-9a-f]");
            }
            assertThat(skep.home().resolve("logs/spark.log")).content().doesNotContain(SECRET);
        }
    }

    @Test
    void listensOnlyOnLoopback() throws IOException {
        assumeTrue(Files.exists(Path.of("/proc/net/tcp")));
        try (Session session = skep.openSession()) {
            application(session);
        }
        assertThat(listeningAddresses()).hasSizeGreaterThan(8).allMatch(address -> address.endsWith("0100007F"));
    }

    /// The line that names it, from a query that must give the right answer.
    private static String application(Session session) {
        session.set("hive.execution.engine", "spark");
        List<String> messages = new ArrayList<>();
        session.execute(QUERY, new ResultListener() {
            @Override
            public void message(String text) {
                messages.add(text);
            }
        });
        assertThat(Printer.run(session, QUERY)).containsExactly("6");
        assertThat(messages).singleElement().asString().contains("Tracking URL");
        return messages.getFirst();
    }

    /// Those of this process and its descendants, in Linux's hexadecimal.
    private static List<String> listeningAddresses() throws IOException {
        Set<String> opened = new HashSet<>();
        for (ProcessHandle process : Stream.concat(
                        Stream.of(ProcessHandle.current()),
                        ProcessHandle.current().descendants())
                .toList()) {
            try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
                for (Path descriptor : descriptors.toList()) {
                    try {
                        opened.add(Files.readSymbolicLink(descriptor).toString());
                    } catch (IOException _) {
                        // It was closed meanwhile.
                    }
                }
            }
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : Lists.filter(List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6")), Files::exists)) {
            for (String line : Files.readAllLines(table)) {
                String[] fields = line.strip().split("\\s+", -1);
                if (fields[3].equals("0A") && opened.contains("socket:[" + fields[9] + "]")) {
                    addresses.add(fields[1].substring(0, fields[1].indexOf(':')));
                }
            }
        }
        return addresses;
    }
}
