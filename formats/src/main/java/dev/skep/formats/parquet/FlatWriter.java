package dev.skep.formats.parquet;

import dev.skep.core.text.Words;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;

/// Encodes a column of numbers, dates or texts a vector at a time, which is several times faster than parquet-java's
/// call for each value. It uses a dictionary until that grows too large or fails to pay.
// Hive and Spark give pages of version 1 the encodings that are now deprecated.
@SuppressWarnings("deprecation")
final class FlatWriter implements ChunkWriter {
    private static final int PAGE_ROWS = 20_000;
    private static final int LARGEST_DICTIONARY = 1 << 20;

    private final Type type;
    private final org.apache.parquet.schema.PrimitiveType schema;
    private final PageWriter pages;
    private final int pageBytes;

    /// The bytes of a number; 0 for texts.
    private final int width;

    private final DictionaryEncoder dictionary = new DictionaryEncoder();
    private final PageQueue queue;
    private PageBuffer plain = new PageBuffer();
    private PageBuffer head = new PageBuffer();

    /// Those of the page that is in the queue.
    private PageBuffer queuedPlain = new PageBuffer();
    private PageBuffer queuedHead = new PageBuffer();

    /// The pages before that one, compressed.
    private long storedBytes;
    private boolean coding;
    private int usedEntries;

    private Statistics<?> statistics;
    private int[] levels = {};
    private int[] codes = {};
    private long[] words = {};
    private int rows;
    private int values;

    /// For each entry of the dictionary, the last page whose statistics have counted it.
    private int[] countedIn = {};

    private int page = 1;

    FlatWriter(Type type, org.apache.parquet.schema.PrimitiveType schema, PageWriter pages, WriteOptions options) {
        this.type = type;
        this.schema = schema;
        this.pages = pages;
        this.pageBytes = options.pageBytes();
        this.queue = new PageQueue(options.threads() > 1
                && options.compression() != org.apache.parquet.format.CompressionCodec.UNCOMPRESSED);
        this.coding = options.dictionaries();
        this.statistics = Statistics.createStats(schema);
        this.width = switch (schema.getPrimitiveTypeName()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> schema.getTypeLength();
            default -> 0;
        };
    }

    static boolean takes(Type type) {
        return type.layout() == Layout.BYTES
                || type.layout() == Layout.DOUBLE
                || (type.layout() == Layout.LONG && type != PrimitiveType.BOOLEAN);
    }

    @Override
    public void write(FlatVector vector) {
        FlatVector present = addLevels(vector);
        switch (present) {
            case BytesVector texts -> addTexts(texts);
            case LongVector numbers -> addNumbers(numbers);
            default -> addReals((DoubleVector) present);
        }
        values += present.size();
        if (rows >= PAGE_ROWS || plain.size >= pageBytes || (coding && dictionary.entries.size > LARGEST_DICTIONARY)) {
            queue.add(endPage());
        }
    }

    /// Returns the values that are not NULL.
    private FlatVector addLevels(FlatVector vector) {
        int size = vector.size();
        if (levels.length < rows + size) {
            levels = Arrays.copyOf(levels, Math.max(rows + size, 2 * rows));
            codes = Arrays.copyOf(codes, levels.length);
        }
        if (words.length < size) {
            words = new long[size];
        }
        Arrays.fill(levels, rows, rows + size, 1);
        rows += size;
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            return vector;
        }
        int[] kept = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            int level = nulls[row] ? 0 : 1;
            levels[rows - size + row] = level;
            kept[count] = row;
            count += level;
        }
        return count == size ? vector : vector.gather(kept, count, Scratch.HEAP);
    }

    private void addNumbers(LongVector numbers) {
        int count = numbers.size();
        LongRange range = LongRange.of(numbers);
        if (count > 0) {
            measure(range.min());
            measure(range.max());
        }
        if (type instanceof DecimalType) {
            long[] unscaled = numbers.values();
            for (int i = 0; i < count; i++) {
                words[i] = highestFirst(unscaled[i]);
            }
            addWords(words, count);
        } else {
            addWords(numbers.values(), count);
        }
    }

    private long highestFirst(long decimal) {
        return Long.reverseBytes(decimal << (Long.SIZE - Byte.SIZE * width));
    }

    private void measure(long number) {
        if (type instanceof DecimalType) {
            byte[] bytes = new byte[Long.BYTES];
            Words.writeLong(bytes, 0, highestFirst(number));
            statistics.updateStats(Binary.fromConstantByteArray(Arrays.copyOf(bytes, width)));
        } else if (width == Long.BYTES) {
            statistics.updateStats(number);
        } else {
            statistics.updateStats((int) number);
        }
    }

    private void addReals(DoubleVector vector) {
        double[] reals = vector.values();
        for (int i = 0; i < vector.size(); i++) {
            if (width == Long.BYTES) {
                statistics.updateStats(reals[i]);
                words[i] = Double.doubleToLongBits(reals[i]);
            } else {
                statistics.updateStats((float) reals[i]);
                words[i] = Float.floatToIntBits((float) reals[i]);
            }
        }
        addWords(words, vector.size());
    }

    private void addWords(long[] added, int count) {
        if (!coding) {
            plain.writeWords(added, count, width);
            return;
        }
        for (int i = 0; i < count; i++) {
            codes[values + i] = dictionary.code(added[i], width);
        }
    }

    private void addTexts(BytesVector texts) {
        if (countedIn.length < dictionary.size() + texts.size()) {
            countedIn = Arrays.copyOf(countedIn, 2 * dictionary.size() + texts.size());
        }
        byte[] data = texts.data();
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        int least = -1;
        int greatest = -1;
        for (int i = 0; i < texts.size(); i++) {
            if (coding) {
                int code = dictionary.code(data, starts[i], ends[i]);
                codes[values + i] = code;
                if (countedIn[code] == page) {
                    continue;
                }
                countedIn[code] = page;
            } else {
                plain.writeText(data, starts[i], ends[i]);
            }
            least = least < 0 || precedes(texts, i, least) ? i : least;
            greatest = greatest < 0 || precedes(texts, greatest, i) ? i : greatest;
        }
        if (least >= 0) {
            statistics.updateStats(Binary.fromReusedByteArray(data, starts[least], texts.length(least)));
            statistics.updateStats(Binary.fromReusedByteArray(data, starts[greatest], texts.length(greatest)));
        }
    }

    private static boolean precedes(BytesVector texts, int a, int b) {
        int firstA = texts.length(a) == 0 ? -1 : texts.data()[texts.starts()[a]] & 0xFF;
        int firstB = texts.length(b) == 0 ? -1 : texts.data()[texts.starts()[b]] & 0xFF;
        return firstA != firstB ? firstA < firstB : Ordering.compareBytes(texts, a, texts, b) < 0;
    }

    /// Returns the work of storing the page.
    private PageQueue.Work endPage() {
        int bits = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, dictionary.size() - 1)));
        if (coding && usedEntries == 0 && values > 0 && !dictionaryPays(bits)) {
            abandonDictionary();
        }
        boolean coded = coding && values > 0;
        writeLevels();
        if (coded) {
            head.writeWord(bits, 1);
            head.writeHybrid(codes, values, bits);
            usedEntries = dictionary.size();
        }
        statistics.incrementNumNulls(rows - values);
        BytesInput bytes = BytesInput.concat(
                BytesInput.from(head.bytes, 0, head.size), BytesInput.from(plain.bytes, 0, plain.size));
        PageQueue.Work store = storing(bytes, rows, statistics, coded ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN);
        swapBuffers();
        coding &= dictionary.entries.size <= LARGEST_DICTIONARY;
        statistics = Statistics.createStats(schema);
        plain.size = 0;
        rows = 0;
        values = 0;
        page++;
        return store;
    }

    private PageQueue.Work storing(BytesInput bytes, int count, Statistics<?> measured, Encoding encoding) {
        return () -> pages.writePage(bytes, count, count, measured, Encoding.BIT_PACKED, Encoding.RLE, encoding);
    }

    private void swapBuffers() {
        queue.await();
        storedBytes = pages.getMemSize();
        PageBuffer filledPlain = plain;
        PageBuffer filledHead = head;
        plain = queuedPlain;
        head = queuedHead;
        queuedPlain = filledPlain;
        queuedHead = filledHead;
    }

    private void writeLevels() {
        head.size = 0;
        head.writeWord(0, Integer.BYTES);
        if (values == rows) {
            head.writeRun(1, rows, 1);
        } else {
            head.writeHybrid(levels, rows, 1);
        }
        ByteBuffer.wrap(head.bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(0, head.size - Integer.BYTES);
    }

    private boolean dictionaryPays(int bits) {
        long plainBytes = (long) dictionary.entries.size * values / dictionary.size();
        return dictionary.entries.size + (long) values * bits / Byte.SIZE < plainBytes;
    }

    private void abandonDictionary() {
        for (int i = 0; i < values; i++) {
            int from = dictionary.offset(codes[i]);
            plain.write(dictionary.entries.bytes, from, dictionary.offset(codes[i] + 1) - from);
        }
        coding = false;
    }

    @Override
    public void flush() {
        if (rows > 0) {
            queue.addNow(endPage());
        }
        if (usedEntries > 0) {
            BytesInput entries = BytesInput.from(dictionary.entries.bytes, 0, dictionary.offset(usedEntries));
            queue.addNow(() ->
                    pages.writeDictionaryPage(new DictionaryPage(entries, usedEntries, Encoding.PLAIN_DICTIONARY)));
        }
        queue.await();
    }

    @Override
    public long retainedBytes() {
        return storedBytes + plain.size + queuedPlain.size + queuedHead.size + dictionary.retainedBytes() + 8L * rows;
    }
}
