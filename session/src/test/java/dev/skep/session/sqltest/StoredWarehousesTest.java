package dev.skep.session.sqltest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.TextResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Opens what earlier versions stored, in another place than where it was made. `scripts/store-warehouse` adds one.
class StoredWarehousesTest {
    private static final Path STORED = Path.of("src/test/stored");

    @TempDir
    Path folder;

    static List<Path> archives() throws IOException {
        try (Stream<Path> files = Files.list(STORED)) {
            return files.filter(file -> file.toString().endsWith(".zip"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("archives")
    void theWarehouseOpens(Path archive) throws IOException {
        unpack(archive);
        checkUsersAndTables(folder);
        check("trash.test", folder);
    }

    @ParameterizedTest
    @MethodSource("archives")
    void itsBackupIsRestored(Path archive) throws IOException {
        unpack(archive);
        Path restored = folder.resolve("restored");
        try (Skep skep = Skep.open(restored.resolve("home"))) {
            assertThat(skep.backups(_ -> {}).restore(folder.resolve("backup")).notes())
                    .isEmpty();
        }
        checkUsersAndTables(restored);
    }

    private static void checkUsersAndTables(Path parent) throws IOException {
        try (Skep skep = Skep.open(parent.resolve("home"));
                Session bo = skep.openCheckedSession("bo")) {
            assertThat(skep.users().hasPassword("bo", "a stored password")).isTrue();
            assertThat(TextResult.of(bo, "SELECT count(*) FROM harbor.long_trips"))
                    .containsExactly("3");
            assertThatThrownBy(() -> TextResult.of(bo, "SELECT * FROM harbor.trips"))
                    .isInstanceOfSatisfying(
                            SkepException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.ACCESS_DENIED));
        }
        check("tables.test", parent);
    }

    private static void check(String file, Path parent) throws IOException {
        // The trash grows older with every run of this test.
        assertThat(SqlFileRun.run(STORED.resolve(file), parent, Map.of("skep.trash.days", "100000"), false))
                .isEmpty();
    }

    private void unpack(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Path path = folder.resolve(entry.getName());
                if (entry.isDirectory()) {
                    Files.createDirectories(path);
                } else {
                    Files.copy(zip.getInputStream(entry), path);
                }
            }
        }
    }
}
