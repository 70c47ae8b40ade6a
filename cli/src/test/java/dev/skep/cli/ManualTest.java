package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.ManualPage.Block;
import dev.skep.cli.shell.Shell;
import dev.skep.cli.shell.Streams;
import dev.skep.core.settings.Quirk;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.sql.ScriptSplitter;
import dev.skep.sql.SqlParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Follows the manual as a reader would. `docs/testing.md` says which blocks run.
class ManualTest {
    private static final Set<String> EXAMPLES = Set.of("sql", "sql parse-only", "sh test", "java test");
    private static final List<String> LINKED = List.of("bin", "examples");
    private static final String USUAL_ADDRESS = "jdbc:hive2://localhost:10000";

    @TempDir
    Path folder;

    private ServerProcess server;

    static Stream<ManualPage> pagesWithExamples() throws IOException {
        return ManualPage.all().stream()
                .filter(page -> page.blocks().stream().anyMatch(block -> EXAMPLES.contains(block.fence())));
    }

    @AfterEach
    void clearUp() throws IOException {
        if (server != null) {
            server.close();
        }
        for (String name : LINKED) {
            Files.deleteIfExists(folder.resolve(name));
        }
    }

    @ParameterizedTest
    @MethodSource("pagesWithExamples")
    void examplesRun(ManualPage page) throws Exception {
        for (String name : LINKED) {
            Files.createSymbolicLink(folder.resolve(name), Launcher.ROOT.resolve(name));
        }
        try (Skep skep = Skep.open(folder.resolve(".skep"), Map.of());
                Session session = skep.openSession()) {
            session.set("system:skep.install", Launcher.ROOT.toString());
            Path tables = Path.of("src/test/resources/manual", page + ".hql");
            if (Files.exists(tables)) {
                runSql(session, Files.readString(tables));
            }
            String printed = "";
            for (Block block : page.blocks()) {
                switch (block.fence()) {
                    case "sql" -> printed = runSql(session, block.code());
                    case "sql parse-only" -> parse(block.code());
                    case "sh test" -> printed = runCommands(block.code());
                    case "java test" -> printed = runJava(block.code());
                    case "text output" -> assertThat(squeezed(printed)).isEqualTo(squeezed(block.code()));
                    default -> {}
                }
            }
        }
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        for (ManualPage page : ManualPage.all()) {
            for (String link : page.links()) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2
                                && !ManualPage.read(target).anchors().contains(parts[1]))) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        ManualPage readme = ManualPage.read(Launcher.ROOT.resolve("README.md"));
        assertThat(ManualPage.all().stream().filter(page -> !page.equals(readme)))
                .map(page -> Launcher.ROOT.relativize(page.file()).toString())
                .isSubsetOf(readme.links());
    }

    @Test
    void everyQuirkIsAmongTheDifferences() throws IOException {
        assertThat(Launcher.ROOT.resolve("docs/moving-from-hive.md"))
                .content(StandardCharsets.UTF_8)
                .contains(Stream.of(Quirk.values())
                        .map(quirk -> "| `" + quirk.name().toLowerCase(Locale.ROOT) + "` |")
                        .toList());
    }

    private static String runSql(Session session, String script) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = new Streams(out, new PrintStream(err, true, StandardCharsets.UTF_8));
        int exitCode = new Shell("skep", session, streams).runText(script);
        assertThat(exitCode).as(err.toString(StandardCharsets.UTF_8)).isZero();
        return out.toString(StandardCharsets.UTF_8);
    }

    private static void parse(String script) {
        ScriptSplitter.split(script)
                .forEach(piece -> assertThat(SqlParser.statement(piece.text())).isNotNull());
    }

    private String runCommands(String commands) throws Exception {
        Launcher launcher = new Launcher(folder);
        if (commands.equals("bin/skep server\n")) {
            server = ServerProcess.start(launcher, "skep");
            return "";
        }
        if (commands.contains(USUAL_ADDRESS)) {
            assertThat(server).as("the page has started a server").isNotNull();
            commands = commands.replace(USUAL_ADDRESS, server.jdbcUrl());
        }
        return launcher.bash(commands);
    }

    private String runJava(String statements) throws Exception {
        Launcher launcher = new Launcher(folder);
        launcher.write(
                "Example.java",
                "import module java.sql; import dev.skep.session.*; import dev.skep.session.Row;\n"
                        + "void main() throws Exception {\n" + statements + "}");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return launcher.run(
                        java, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), "Example.java")
                .rows();
    }

    private static String squeezed(String text) {
        return text.replaceAll("[ \\t]+", " ");
    }
}
