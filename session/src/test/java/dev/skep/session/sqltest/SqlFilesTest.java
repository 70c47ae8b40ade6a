package dev.skep.session.sqltest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.settings.SkepSettings;
import dev.skep.stages.StageSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Runs every `*.test` under `src/test/sql`, once for each way of executing it, since all must give the same answers.
///
/// `-Dskep.test.files=TEXT` runs only files whose path contains that text. `-Dskep.test.fill` writes the actual
/// answers into them.
class SqlFilesTest {
    private static final Path ROOT = Path.of("src", "test", "sql");

    /// A file opts out of a mode with a comment such as `# skip: unoptimized`.
    private enum Mode {
        PLAIN(Map.of()),
        UNOPTIMIZED(Map.of(SkepSettings.OPTIMIZER_ENABLED.key(), "false")),
        SPILLED(Map.of(SkepSettings.FORCE_SPILL.key(), "true")),
        SERIALIZED(Map.of(SkepSettings.FORCE_SERIALIZE.key(), "true")),
        /// Sizes so small that a few rows are shuffled, sorted by ranges and split when skewed.
        STAGED(Map.of(
                StageSettings.IN_PROCESS.key(), "3",
                StageSettings.LEAST_TASK_SIZE.key(), "8",
                StageSettings.BROADCAST_SIZE.key(), "48"));

        @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
        private final Map<String, String> settings;

        Mode(Map<String, String> settings) {
            this.settings = settings;
        }
    }

    @TestFactory
    List<DynamicTest> sqlFiles(@TempDir Path folder) throws IOException {
        boolean fill = System.getProperty("skep.test.fill") != null;
        String wanted = System.getProperty("skep.test.files", "");
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> all = Files.walk(ROOT)) {
            for (Path file : all.filter(path ->
                            path.toString().endsWith(".test") && path.toString().contains(wanted))
                    .sorted()
                    .toList()) {
                SqlFile script = SqlFile.read(file);
                for (Mode mode : Mode.values()) {
                    String name = mode.name().toLowerCase(Locale.ROOT);
                    Path own = folder.toRealPath().resolve("run" + tests.size());
                    if (!script.says("skip: " + name)) {
                        tests.add(DynamicTest.dynamicTest(ROOT.relativize(file) + " " + name, () -> {
                            List<String> faults = SqlFileRun.run(file, own, mode.settings, fill && mode == Mode.PLAIN);
                            assertThat(faults)
                                    .withFailMessage(() -> "[" + name + "] " + String.join("\n\n", faults))
                                    .isEmpty();
                        }));
                    }
                }
            }
        }
        assertThat(tests).as("files that match '%s'", wanted).isNotEmpty();
        return tests;
    }
}
