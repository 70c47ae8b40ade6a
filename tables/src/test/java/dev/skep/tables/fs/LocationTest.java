package dev.skep.tables.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationTest {
    private static String resolve(String path) {
        return Locations.resolve(path, Settings.DEFAULTS, "ann").toString();
    }

    @Test
    void knowsTheSynonymsOfRemoteStores() {
        assertThat(Location.parse("s3://b/x").sharesStoreWith(Location.parse("s3a://b/y")))
                .isTrue();
        assertThat(Location.parse("hdfs://NN:8020/x").usualSpelling()).hasToString("hdfs://nn/x");
        assertThat(Location.parse("s3a://b/x").sharesStoreWith(Location.parse("s3a://c/x")))
                .isFalse();
    }

    @Test
    void refusesCredentialsWithoutRepeatingThem() {
        for (String text : List.of("s3a://id:hush@b/x", "s3n://id:hush/more@b/x", "hdfs://me:hush@nn/x")) {
            assertThatThrownBy(() -> Location.parse(text))
                    .hasMessageContaining("credentials")
                    .hasMessageNotContaining("hush");
        }
        assertThat(Location.parse("wasb://c@host:10000/a@b").authority()).isEqualTo("c@host:10000");
    }

    @Test
    void pathsWithNoSchemeAreSkepsOwn() {
        assertThat(resolve("/data//a b/./x%20/")).isEqualTo("skep:/data/a b/x%20");
        assertThat(resolve("in/../out")).isEqualTo("skep:/user/ann/out");
        assertThat(resolve("hdfs:///data")).isEqualTo("skep:/data");
        assertThat(resolve("file://localhost/data")).isEqualTo("file:/data");
        assertThat(resolve("at=12:/00")).isEqualTo("skep:/user/ann/at=12:/00");
        assertThat(Locations.resolve("/data", Settings.DEFAULTS.with("fs.defaultFS", "file:///"), "ann"))
                .hasToString("file:/data");
    }

    @Test
    void anyPathStaysInsideAndReadsBackAsPrinted(@TempDir Path home) {
        LocalFileSystem files = LocalFileSystem.open(home);
        List<String> pieces = List.of("/", "/", "..", ".", "a", "%2e%2e", "é", " ", "\\", "?", "#");
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String path = random.ints(1 + random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            Location location = Locations.resolve(path, Settings.DEFAULTS, "ann");
            assertThat(files.path(location).normalize().startsWith(home.resolve("fs")))
                    .as(path)
                    .isTrue();
            assertThat(Location.parse(location.toString())).isEqualTo(location);
        }
    }

    @Test
    void namesOutsideAsciiSurviveAnyLocale(@TempDir Path home) {
        LocalFileSystem files = LocalFileSystem.open(home);
        Location folder = Location.parse("skep:/tmp/港=Åland %41");
        files.makeFolders(folder);
        assertThat(Lists.map(files.list(folder.parent()), FileStatus::location)).containsExactly(folder);
    }

    @Test
    void otherFileSystemsAreRefusedWithAHint(@TempDir Path home) {
        LocalFileSystem files = LocalFileSystem.open(home);
        assertThatThrownBy(() -> files.status(Location.parse("file://tmp/x")))
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.hint()).contains("file:///tmp/x"));
        assertThatThrownBy(() -> files.status(Location.parse("ftp:/x"))).hasMessageContaining("not supported");
    }
}
