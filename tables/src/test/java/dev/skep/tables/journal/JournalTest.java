package dev.skep.tables.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    @Test
    void aTornJournalYieldsOnlyWholeGroups(@TempDir Path folder) throws IOException {
        Location place = Location.parse("skep:/a b/é");
        List<Step> first = List.of(new Step.MakeBin(place, true), new Step.MakeFolder(place.parent()));
        List<Step> second = List.of(new Step.Move(place, Location.parse("file:/c"), -7, false));
        Journal journal = Journal.next(6, 0);
        journal.append(folder, first);
        Path file = folder.resolve(journal.fileName());
        long firstEnd = Files.size(file);
        journal.append(folder, second);
        assertThat(Trash.journalsIn(folder)).containsExactly(journal);
        assertThat(journal.read(folder)).isEqualTo(Lists.concat(first, second));

        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(7);
        for (int length = 0; length < whole.length; length++) {
            byte[] garbled = new byte[whole.length + 9];
            random.nextBytes(garbled);
            System.arraycopy(whole, 0, garbled, 0, length);
            garbled[length] = (byte) ~whole[length];
            for (byte[] torn : List.of(Arrays.copyOf(whole, length), garbled)) {
                Files.write(file, torn);
                assertThat(journal.read(folder)).isEqualTo(length < firstEnd ? List.of() : first);
            }
        }
    }
}
