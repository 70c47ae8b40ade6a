package dev.skep.formats.compression;

import dev.skep.core.vector.Words;
import java.io.IOException;

/// Expands one block of Snappy, which is most of the work in reading a usual Parquet file.
///
/// A block is a series of elements: literal bytes, or a copy of earlier output. Columns compress to elements of a few
/// bytes each, on which the libraries lose over half their time to branches that cannot be predicted. Here a literal
/// and the copy after it come from one loaded word, and each is moved as whole words whatever its length.
final class SnappyDecoder {
    /// Four bytes of length follow it.
    static final byte LONGEST_LITERAL_TAG = (byte) (63 << 2);

    private static final int LITERAL = 0;
    private static final int NEAR_COPY = 1;
    private static final int FAR_COPY = 3;
    private static final int LONGEST_INLINE_LITERAL = 60;
    private static final int TWO_WORDS = 2 * Long.BYTES;

    /// How far past its start one step of the quick loop may read and write.
    private static final int INPUT_MARGIN = 32;
    private static final int OUTPUT_MARGIN = 96;

    /// For each tag of a copy, its length, and from bit 16 on what the tag adds to its distance. Tags that the quick
    /// loop does not handle have a negative entry.
    private static final int[] COPIES = new int[256];

    static {
        for (int tag = 0; tag < COPIES.length; tag++) {
            COPIES[tag] = switch (tag & 3) {
                case LITERAL, FAR_COPY -> 0x8000_00FF;
                case NEAR_COPY -> (4 + (tag >>> 2 & 7)) | (tag >>> 5) << 24;
                default -> (tag >>> 2) + 1;
            };
        }
    }

    private final byte[] input;
    private final int inputEnd;
    private final byte[] output;
    private final int outputStart;
    private int outputEnd;
    private int read;
    private int written;

    private SnappyDecoder(byte[] input, int from, int length, byte[] output, int at) {
        this.input = input;
        this.read = from;
        this.inputEnd = from + length;
        this.output = output;
        this.outputStart = at;
        this.written = at;
    }

    /// As [BlockCodec#decompress].
    static int decompress(byte[] input, int from, int length, byte[] output, int at, int capacity) throws IOException {
        SnappyDecoder decoder = new SnappyDecoder(input, from, length, output, at);
        long plainLength = decoder.readPlainLength();
        require(plainLength <= capacity);
        decoder.outputEnd = at + (int) plainLength;
        while (decoder.read < decoder.inputEnd) {
            decoder.expandShortElements();
            decoder.expandOneElement();
        }
        require(decoder.written == decoder.outputEnd);
        return (int) plainLength;
    }

    private long readPlainLength() throws IOException {
        long length = 0;
        for (int shift = 0; ; shift += 7) {
            require(shift < Integer.SIZE);
            long group = readNumber(1);
            length |= (group & 0x7F) << shift;
            if (group < 0x80) {
                return length;
            }
        }
    }

    /// Stops at an element that is unusual or damaged, and before the last one.
    private void expandShortElements() {
        byte[] in = input;
        byte[] out = output;
        int from = read;
        int to = written;
        int start = outputStart;
        int lastFrom = inputEnd - INPUT_MARGIN;
        int lastTo = outputEnd - OUTPUT_MARGIN;
        while (from < lastFrom && to < lastTo) {
            long word = Words.readLong(in, from);
            int element = (int) word;
            if ((element & 3) == LITERAL) {
                int length = ((element & 0xFF) >>> 2) + 1;
                if (length <= 4) {
                    Words.writeLong(out, to, word >>> 8);
                    element = (int) (word >>> 8 >>> (length << 3));
                } else if (length <= TWO_WORDS) {
                    moveTwoWords(in, from + 1, out, to);
                    element = Words.readInt(in, from + 1 + length);
                } else {
                    break;
                }
                from += 1 + length;
                to += length;
            }
            int kind = element & 3;
            int copy = COPIES[element & 0xFF];
            int length = copy & 0xFF;
            int distance = (copy >> 16) + (element >>> 8 & ((1 << (kind << 3)) - 1));
            int source = to - distance;
            if (length <= TWO_WORDS && distance >= length && source >= start) {
                moveTwoWords(out, source, out, to);
            } else if (copy > 0 && distance >= Long.BYTES && source >= start) {
                moveLong(out, source, to, length);
            } else {
                break;
            }
            from += 1 + kind;
            to += length;
        }
        read = from;
        written = to;
    }

    private static void moveTwoWords(byte[] source, int from, byte[] target, int to) {
        long first = Words.readLong(source, from);
        long second = Words.readLong(source, from + Long.BYTES);
        Words.writeLong(target, to, first);
        Words.writeLong(target, to + Long.BYTES, second);
    }

    /// A word at a time, because the copy may repeat what it has just written.
    private static void moveLong(byte[] out, int from, int to, int length) {
        int done = 0;
        do {
            Words.writeLong(out, to + done, Words.readLong(out, from + done));
            Words.writeLong(out, to + done + 8, Words.readLong(out, from + done + 8));
            Words.writeLong(out, to + done + 16, Words.readLong(out, from + done + 16));
            Words.writeLong(out, to + done + 24, Words.readLong(out, from + done + 24));
            done += 32;
        } while (done < length);
    }

    private void expandOneElement() throws IOException {
        int tag = (int) readNumber(1);
        int kind = tag & 3;
        int length = (tag >>> 2) + 1;
        if (kind == LITERAL) {
            expandLiteral(length <= LONGEST_INLINE_LITERAL ? length : readNumber(length - LONGEST_INLINE_LITERAL) + 1);
        } else if (kind == FAR_COPY) {
            expandCopy(readNumber(Integer.BYTES), length);
        } else {
            expandCopy((COPIES[tag] >>> 16) + readNumber(kind), COPIES[tag] & 0xFF);
        }
    }

    private void expandLiteral(long length) throws IOException {
        require(length <= inputEnd - read && length <= outputEnd - written);
        System.arraycopy(input, read, output, written, (int) length);
        read += (int) length;
        written += (int) length;
    }

    private void expandCopy(long distance, int length) throws IOException {
        require(distance > 0 && distance <= written - outputStart && length <= outputEnd - written);
        int source = written - (int) distance;
        for (int i = 0; i < length; i++) {
            output[written + i] = output[source + i];
        }
        written += length;
    }

    private long readNumber(int bytes) throws IOException {
        require(bytes <= inputEnd - read);
        long number = 0;
        for (int i = 0; i < bytes; i++) {
            number |= (input[read++] & 0xFFL) << (8 * i);
        }
        return number;
    }

    private static void require(boolean sound) throws IOException {
        if (!sound) {
            throw new IOException("a SNAPPY block does not decompress");
        }
    }
}
