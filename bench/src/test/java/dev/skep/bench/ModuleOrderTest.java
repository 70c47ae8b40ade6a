package dev.skep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// A module uses only those above it in the root pom. This test lives in the last one.
class ModuleOrderTest {
    private static final Path PROJECT = Path.of("..");

    static List<String> modules() throws IOException {
        return find("<module>([\\w-]+|plugins/hive-metastore)</module>", PROJECT.resolve("pom.xml"));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void usesOnlyTheModulesAboveIt(String path) throws IOException {
        List<String> allowed = Lists.map(modules().subList(0, modules().indexOf(path) + 1), ModuleOrderTest::packageOf);
        String module = packageOf(path);
        Path folder = PROJECT.resolve(path);
        assertThat(find("<artifactId>skep-([\\w-]+)</artifactId>", folder.resolve("pom.xml")))
                .map(ModuleOrderTest::packageOf)
                .contains(module)
                .isSubsetOf(allowed);
        try (Stream<Path> files = Files.walk(folder.resolve("src"))) {
            for (Path source :
                    files.filter(file -> file.toString().endsWith(".java")).toList()) {
                assertThat(find("(?m)^package dev\\.skep\\.(\\w+)", source))
                        .as("the package of %s", source)
                        .containsExactly(module);
                assertThat(find("\\bdev\\.skep\\.(\\w+)", source))
                        .as("the modules that %s names", source)
                        .isSubsetOf(allowed);
            }
        }
    }

    private static String packageOf(String module) {
        return module.replace("plugins/", "").replace("-", "");
    }

    private static List<String> find(String pattern, Path file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
