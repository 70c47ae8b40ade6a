package dev.skep.session.sqltest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Rehearsal;
import dev.skep.session.Rehearsals;
import dev.skep.session.check.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The SQL test files say what a real run does with each of some two thousand statements.
class RehearsalsTest {
    @Test
    void refusesOnlyWhatARealRunRefusesAndChangesNothing(@TempDir Path folder) throws IOException {
        List<String> wrong = new ArrayList<>();
        int errors = 0;
        int refused = 0;
        try (Stream<Path> paths = Files.walk(Path.of("src/test/sql"));
                Rehearsals warehouse = Rehearsals.open(folder.resolve("home"), Map.of(), "tester")) {
            for (Path file :
                    paths.filter(path -> path.toString().endsWith(".test")).toList()) {
                try (Rehearsal rehearsal = warehouse.start()) {
                    rehearsal.set("hivevar:TMP", folder.toString());
                    rehearsal.set(
                            "hivevar:DATA",
                            file.toAbsolutePath().resolveSibling("data").toString());
                    for (SqlFile.Entry entry : SqlFile.read(file).entries()) {
                        boolean fails = entry.header().equals("statement error");
                        errors += fails ? 1 : 0;
                        if (rehearsal.check(entry.sql()).orElse(null)
                                instanceof Finding(Finding.Kind kind, SkepException detail)) {
                            refused += kind == Finding.Kind.REFUSED ? 1 : 0;
                            if ((kind == Finding.Kind.REFUSED && !fails) || detail.code() == ErrorCode.INTERNAL) {
                                wrong.add(file + ":" + entry.line() + ": " + detail.getMessage());
                            }
                        }
                    }
                }
                warehouse.reset();
            }
        }
        assertThat(wrong).isEmpty();
        // The other errors come from rows and files.
        assertThat(refused).isGreaterThan(errors / 2);
        assertThat(folder).isEmptyDirectory();
    }
}
