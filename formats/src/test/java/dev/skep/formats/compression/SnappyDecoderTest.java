package dev.skep.formats.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyDecoderTest {
    private static final int MARGIN = 40;
    private final Random random = new Random(1);

    @Test
    void expandsWhatTheLibraryCompressed() throws IOException {
        for (int round = 0; round < 1500; round++) {
            byte[] plain = sample(round % 100 == 0 ? 200_000 : random.nextInt(3000));
            assertThat(expand(Snappy.compress(plain), plain.length)).isEqualTo(plain);
        }
    }

    @Test
    void judgesDamagedBlocksAsTheLibraryDoes() throws IOException {
        for (int round = 0; round < 5000; round++) {
            byte[] block = Snappy.compress(sample(200 + random.nextInt(600)));
            int length = Snappy.uncompressedLength(block);
            block[2 + random.nextInt(block.length - 2)] = (byte) random.nextInt();
            if (Snappy.isValidCompressedBuffer(block)) {
                assertThat(expand(block, length)).isEqualTo(Snappy.uncompress(block));
            } else {
                assertThatIOException().isThrownBy(() -> expand(block, length));
            }
        }
    }

    @Test
    void readsDistancesOfFourBytes() throws IOException {
        byte[] block = {7, 1 << 2, 'a', 'b', 4 << 2 | 3, 2, 0, 0, 0};
        assertThat(expand(block, 7)).containsExactly('a', 'b', 'a', 'b', 'a', 'b', 'a');
        assertThatIOException().isThrownBy(() -> expand(block, 6));
    }

    /// Also checks that nothing is written beside the output.
    private static byte[] expand(byte[] block, int capacity) throws IOException {
        byte[] input = new byte[MARGIN + block.length];
        System.arraycopy(block, 0, input, MARGIN, block.length);
        byte[] output = new byte[capacity + 2 * MARGIN];
        int length = BlockCodec.SNAPPY.decompress(input, MARGIN, block.length, output, MARGIN, capacity);
        assertThat(Arrays.copyOf(output, MARGIN)).containsOnly(0);
        assertThat(Arrays.copyOfRange(output, MARGIN + length, output.length)).containsOnly(0);
        return Arrays.copyOfRange(output, MARGIN, MARGIN + length);
    }

    /// New bytes and repeats, of lengths and distances that are small in some samples and large in others.
    private byte[] sample(int length) {
        byte[] bytes = new byte[length];
        int longest = 2 << random.nextInt(8);
        int farthest = 2 << random.nextInt(14);
        for (int at = 0; at < length; ) {
            int distance = random.nextBoolean() ? 1 + random.nextInt(farthest) : Integer.MAX_VALUE;
            for (int end = Math.min(length, at + 1 + random.nextInt(longest)); at < end; at++) {
                bytes[at] = distance <= at ? bytes[at - distance] : (byte) random.nextInt();
            }
        }
        return bytes;
    }
}
