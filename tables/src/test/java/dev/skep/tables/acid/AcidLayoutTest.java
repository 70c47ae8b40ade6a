package dev.skep.tables.acid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.LocalFileSystem;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcidLayoutTest {
    private static final int MEGABYTE = 1 << 20;

    @TempDir
    Path home;

    /// Each name is a folder with one file, of the size after a colon. A name that starts with a digit is a file.
    private AcidLayout layout(ValidWriteIds valid, String names) throws IOException {
        Path table = Files.createTempDirectory(home, "t");
        for (String entry : names.split(" ", -1)) {
            String[] parts = entry.split(":", -1);
            Path file = Character.isDigit(entry.charAt(0))
                    ? table.resolve(parts[0])
                    : Files.createDirectory(table.resolve(parts[0])).resolve("bucket_00000");
            Files.write(file, new byte[parts.length > 1 ? Integer.parseInt(parts[1]) : 1]);
        }
        return new AcidListings().layout(LocalFileSystem.open(home), Location.of(table), valid);
    }

    private static List<String> names(List<AcidLayout.Part> parts) {
        return Lists.map(
                parts, part -> part.files().getFirst().location().parent().name());
    }

    private static ValidWriteIds upTo(long highest, Set<Long> open, Set<Long> aborted) {
        return new ValidWriteIds(highest, open, aborted, 50, Set.of(40L));
    }

    @Test
    void theNewestBaseAndTheWidestDeltasCount() throws IOException {
        AcidLayout layout = layout(
                ValidWriteIds.ALL,
                "000000_0 base_2 base_4 delta_3_3_0 delta_5_5_0 delete_delta_6_6_0 delta_5_7 delete_delta_5_7 delete_delta_8_8_0 delta_8_8_1 delta_8_8_2 delta_10_10_0");

        assertThat(names(layout.live()))
                .containsExactly(
                        "base_4",
                        "delta_5_7",
                        "delete_delta_5_7",
                        "delete_delta_8_8_0",
                        "delta_8_8_1",
                        "delta_8_8_2",
                        "delta_10_10_0");
        assertThat(Lists.map(layout.obsolete(), FileStatus::name))
                .containsExactlyInAnyOrder("000000_0", "base_2", "delta_3_3_0", "delta_5_5_0", "delete_delta_6_6_0");
    }

    @Test
    void writesThatAreOpenAbortedOrTooNewDoNotCount() throws IOException {
        AcidLayout layout = layout(
                upTo(6, Set.of(3L), Set.of(4L, 5L)),
                "delta_1_1_0 delete_delta_3_3_0 delta_4_4_0 base_5 delta_6_6_0 base_7");

        assertThat(names(layout.live())).containsExactly("delta_1_1_0", "delta_6_6_0");
        assertThat(layout.obsolete()).isEmpty();
    }

    @Test
    void whatHivesCompactorMadeCountsOnceItHasCommitted() throws IOException {
        String folders = "delta_1_1_0 delta_2_2_0 delta_3_3_0 ";

        assertThat(names(layout(upTo(3, Set.of(), Set.of(3L)), folders + "base_3_v30")
                        .live()))
                .containsExactly("base_3_v30");
        assertThat(layout(upTo(3, Set.of(), Set.of()), folders + "base_3_v40 delta_1_3_v60")
                        .live())
                .hasSize(3);
        assertThat(names(layout(upTo(3, Set.of(2L), Set.of()), folders + "base_3_v30")
                        .live()))
                .containsExactly("delta_1_1_0", "delta_3_3_0");
        assertThat(names(layout(upTo(3, Set.of(), Set.of()), folders + "delta_1_3_v20 delta_1_3_v30")
                        .live()))
                .containsExactly("delta_1_3_v30");
    }

    @Test
    void deltasThatOverlapInPartAreRefused() {
        assertThatThrownBy(() -> layout(ValidWriteIds.ALL, "delta_1_5 delta_3_8"))
                .hasMessageContaining("some of the same writes");
    }

    @Test
    void smallDeltasAreMergedWithoutRewritingALargeOne() throws IOException {
        String large = "delta_1_1_0:" + 2 * MEGABYTE;
        CompactionInputs minor = CompactionInputs.due(
                        layout(ValidWriteIds.ALL, large + " delta_2_2_0 delta_3_3_0 delta_4_4_0"), 2, 0.1)
                .orElseThrow();

        assertThat(minor.output(AcidFolder.Kind.DELTA).name()).isEqualTo("delta_0000002_0000004");
        assertThat(CompactionInputs.due(layout(ValidWriteIds.ALL, large + " delta_2_2_0 delta_3_3_0"), 2, 0.1))
                .isEmpty();
        assertThat(CompactionInputs.due(
                                layout(ValidWriteIds.ALL, large + " delta_2_2_0 delta_3_3_0:" + MEGABYTE), 2, 0.1)
                        .orElseThrow()
                        .major())
                .isTrue();
    }
}
