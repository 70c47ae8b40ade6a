package dev.skep.tables.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RangedFileTest {
    private static final int MEGABYTE = 1 << 20;

    private final Random random = new Random(4);
    private final byte[] bytes = new byte[40 * MEGABYTE + 17];
    private final List<Integer> requests = new ArrayList<>();

    private RangedFile open(int length) {
        random.nextBytes(bytes);
        RangedFile.Source source = new RangedFile.Source() {
            @Override
            public void fetch(long position, byte[] target) {
                requests.add(target.length);
                System.arraycopy(bytes, (int) position, target, 0, target.length);
            }

            @Override
            public void close() {}
        };
        return new RangedFile(
                new FileStatus(Location.parse("s3a://b/f"), false, length, 0, 0, 0), source, Runnable::run);
    }

    private void check(RangedFile file, int position, int count) {
        assertThat(Arrays.mismatch(file.read(position, count), 0, count, bytes, position, position + count))
                .isNegative();
    }

    private long fetched() {
        return requests.stream().mapToLong(size -> size).sum();
    }

    @Test
    void givesTheRightBytesWhateverIsAnnounced() {
        RangedFile file = open(bytes.length);
        for (int i = 0; i < 300; i++) {
            int position = random.nextInt(bytes.length);
            int count = random.nextInt(Math.min(1 << random.nextInt(23), bytes.length - position) + 1);
            if (random.nextBoolean()) {
                file.willRead(Math.max(0, position - random.nextInt(MEGABYTE)), random.nextInt(8 * MEGABYTE));
            }
            check(file, position, count);
        }
        check(file, 0, bytes.length);
        assertThatThrownBy(() -> file.read(bytes.length, new byte[1], 0, 1)).hasMessageContaining("beyond its end");
    }

    @Test
    void fetchesNeighbouringColumnsTogetherAndNothingElse() {
        RangedFile file = open(bytes.length);
        for (int column = 0; column < 10; column++) {
            file.willRead(MEGABYTE + column * 50_000L, 40_000);
        }
        file.willRead(30L * MEGABYTE, 1000);
        check(file, MEGABYTE, 100);
        assertThat(requests).hasSize(2);
        for (int column = 0; column < 10; column++) {
            check(file, MEGABYTE + column * 50_000, 40_000);
        }
        check(file, 30 * MEGABYTE, 1000);
        assertThat(requests).hasSize(2);
        assertThat(fetched()).isLessThan(MEGABYTE);
    }

    @Test
    void streamsInLargeRequestsAndFetchesEachByteOnce() {
        RangedFile file = open(bytes.length);
        file.willRead(0, bytes.length);
        for (int position = 0; position < bytes.length; position += 100_000) {
            check(file, position, Math.min(100_000, bytes.length - position));
        }
        assertThat(requests).hasSizeLessThan(20);
        assertThat(fetched()).isEqualTo(bytes.length);
    }

    @Test
    void fetchesASmallFileWhole() {
        RangedFile file = open(MEGABYTE);
        check(file, MEGABYTE - 8, 8);
        check(file, 0, MEGABYTE);
        assertThat(requests).containsExactly(MEGABYTE);
    }
}
