package dev.skep.formats.parquet.write;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Words;
import dev.skep.formats.encoding.Dictionary;
import dev.skep.formats.encoding.Extremes;
import dev.skep.formats.serde.Integers;
import io.airlift.compress.v3.xxhash.XxHash64Hasher;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.AdaptiveBlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilterWriter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.jspecify.annotations.Nullable;

/// Encodes the pages of one leaf of one row group. It uses a dictionary until that grows too large or fails to pay.
// Hive and Spark give pages of version 1 the encodings that are now deprecated.
@SuppressWarnings("deprecation")
final class LeafWriter {
    private static final int PAGE_ROWS = 20_000;
    private static final int LARGEST_DICTIONARY = 1 << 20;

    private final ColumnDescriptor leaf;
    private final boolean booleans;
    private final StoredForm form;
    private final PageWriter pages;
    private final BloomFilterWriter filters;
    private final @Nullable BloomFilter filter;
    private final int pageBytes;
    private final PageQueue queue;
    private final SmallNumbers repetitions = new SmallNumbers();
    private final SmallNumbers definitions = new SmallNumbers();

    /// The page's values, if they are booleans or are in the dictionary.
    private final SmallNumbers codes = new SmallNumbers();

    private Dictionary dictionary = new Dictionary();
    private boolean coding;
    private int usedEntries;
    private BytesBuilder plain = new BytesBuilder();

    /// That of the page in the queue.
    private BytesBuilder queuedPlain = new BytesBuilder();

    /// The pages before that one, compressed.
    private long storedBytes;

    private Statistics<?> statistics;
    private int rows;
    private int values;

    LeafWriter(Type type, ColumnDescriptor leaf, ColumnChunkPageWriteStore store, WriteOptions options) {
        this.leaf = leaf;
        this.booleans = type == PrimitiveType.BOOLEAN;
        this.form = new StoredForm(leaf.getPath()[0], type, leaf.getPrimitiveType(), options);
        this.pages = store.getPageWriter(leaf);
        this.filters = store.getBloomFilterWriter(leaf);
        this.filter = booleans || !options.bloomFilterColumns().contains(String.join(".", leaf.getPath()))
                ? null
                : new AdaptiveBlockSplitBloomFilter(
                        ParquetProperties.DEFAULT_MAX_BLOOM_FILTER_BYTES,
                        ParquetProperties.DEFAULT_BLOOM_FILTER_CANDIDATES_NUMBER,
                        ParquetProperties.DEFAULT_BLOOM_FILTER_FPP,
                        leaf);
        this.pageBytes = options.pageBytes();
        this.queue = new PageQueue(options.threads() > 1
                && options.compression() != org.apache.parquet.format.CompressionCodec.UNCOMPRESSED);
        this.coding = options.dictionaries() && !booleans;
        this.statistics = Statistics.createStats(leaf.getPrimitiveType());
    }

    /// @param present the values of those entries that have one
    void write(Entries entries, FlatVector present, Scratch scratch) {
        definitions.add(entries.definitions(), entries.count());
        if (entries.repetition() > 0) {
            repetitions.add(entries.repetitions(), entries.count());
        }
        if (present.size() > 0) {
            FlatVector stored = form.width == 0 ? present : form.measure(present, statistics, scratch);
            FlatVector distinct = addValues(stored, scratch);
            if (form.width == 0) {
                form.update(statistics, Extremes.of(distinct));
            }
            if (filter != null) {
                addToFilter(filter, distinct);
            }
        }
        values += present.size();
    }

    /// Says that `count` whole rows were written. A page ends only with a row.
    void endRows(int count) {
        rows += count;
        if (rows >= PAGE_ROWS
                || plain.position() + 4L * (definitions.count() - rows) >= pageBytes
                || (coding && dictionaryBytes() > LARGEST_DICTIONARY)) {
            queue.add(endPage());
        }
    }

    /// Hands what is left to the row group's pages.
    void flush() {
        if (rows > 0) {
            queue.addNow(endPage());
        }
        if (usedEntries > 0) {
            BytesBuilder entries = new BytesBuilder();
            writePlain(entries().slice(0, usedEntries, Scratch.HEAP), entries);
            queue.addNow(() -> pages.writeDictionaryPage(
                    new DictionaryPage(bytesOf(entries), usedEntries, Encoding.PLAIN_DICTIONARY)));
        }
        queue.await();
        if (filter != null) {
            filters.writeBloomFilter(filter);
        }
    }

    long retainedBytes() {
        return storedBytes
                + plain.position()
                + queuedPlain.position()
                + dictionary.retainedBytes()
                + 4L * (definitions.count() + repetitions.count() + codes.count());
    }

    /// Returns the values, perhaps without their repeats.
    private FlatVector addValues(FlatVector stored, Scratch scratch) {
        if (!coding && !booleans) {
            writePlain(stored, plain);
            return stored;
        }
        int[] found = scratch.ints(stored.size());
        FlatVector distinct = stored;
        if (stored instanceof BytesVector texts) {
            distinct = dictionary.encode(texts, found);
        } else if (coding) {
            dictionary.encode(((LongVector) stored).values(), stored.size(), found);
        } else {
            long[] flags = ((LongVector) stored).values();
            for (int i = 0; i < stored.size(); i++) {
                found[i] = (int) flags[i];
            }
        }
        codes.add(found, stored.size());
        return distinct;
    }

    private void writePlain(FlatVector stored, BytesBuilder out) {
        if (stored instanceof BytesVector texts) {
            for (int row = 0; row < texts.size(); row++) {
                if (form.width == 0) {
                    Integers.writeInt(Integer.reverseBytes(texts.length(row)), out);
                }
                out.write(texts.data(), texts.starts()[row], texts.ends()[row]);
            }
            return;
        }
        long[] words = ((LongVector) stored).values();
        int width = form.width;
        byte[] target = out.room(Math.multiplyExact(stored.size(), width) + Long.BYTES);
        int start = out.position();
        for (int i = 0; i < stored.size(); i++) {
            Words.writeLong(target, start + i * width, words[i]);
        }
        out.moveTo(start + stored.size() * width);
    }

    private void addToFilter(BloomFilter target, FlatVector stored) {
        for (int row = 0; row < stored.size(); row++) {
            target.insertHash(
                    stored instanceof BytesVector texts
                            ? XxHash64Hasher.hash(texts.data(), texts.starts()[row], texts.length(row))
                            : XxHash64Hasher.hash(form.bytes(Ordering.low(stored, row))));
        }
    }

    /// Returns the work of storing the page.
    private PageQueue.Work endPage() {
        int bits = Math.max(1, SmallNumbers.bitsFor(Math.max(0, dictionary.size() - 1)));
        if (coding && usedEntries == 0 && values > 0 && !dictionaryPays(bits)) {
            writePlain(entries().gather(codes.values(), values, Scratch.HEAP), plain);
            dictionary = new Dictionary();
            coding = false;
        }
        boolean coded = coding && values > 0;
        BytesBuilder head = new BytesBuilder();
        repetitions.writeAsLevels(leaf.getMaxRepetitionLevel(), head);
        definitions.writeAsLevels(leaf.getMaxDefinitionLevel(), head);
        if (coded) {
            plain.write(bits);
            codes.writeHybrid(bits, plain);
            usedEntries = dictionary.size();
        } else if (booleans) {
            codes.writePacked(0, values, 1, plain);
        }
        statistics.incrementNumNulls(definitions.count() - values);
        PageQueue.Work store = storing(BytesInput.concat(bytesOf(head), bytesOf(plain)), coded);
        startPage();
        return store;
    }

    private PageQueue.Work storing(BytesInput bytes, boolean coded) {
        int entryCount = definitions.count();
        int rowCount = rows;
        Statistics<?> measured = statistics;
        Encoding repetition = leaf.getMaxRepetitionLevel() > 0 ? Encoding.RLE : Encoding.BIT_PACKED;
        Encoding encoding = coded ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN;
        return () -> pages.writePage(bytes, entryCount, rowCount, measured, repetition, Encoding.RLE, encoding);
    }

    private void startPage() {
        queue.await();
        storedBytes = pages.getMemSize();
        BytesBuilder filled = plain;
        plain = queuedPlain;
        queuedPlain = filled;
        plain.moveTo(0);
        coding &= dictionaryBytes() <= LARGEST_DICTIONARY;
        statistics = Statistics.createStats(leaf.getPrimitiveType());
        repetitions.clear();
        definitions.clear();
        codes.clear();
        rows = 0;
        values = 0;
    }

    private FlatVector entries() {
        return form.isWords() ? dictionary.words() : dictionary.texts();
    }

    private long dictionaryBytes() {
        return form.width > 0
                ? (long) form.width * dictionary.size()
                : dictionary.textBytes() + (long) Integer.BYTES * dictionary.size();
    }

    private boolean dictionaryPays(int bits) {
        return dictionaryBytes() + (long) values * bits / Byte.SIZE < dictionaryBytes() * values / dictionary.size();
    }

    private static BytesInput bytesOf(BytesBuilder bytes) {
        return BytesInput.from(bytes.room(0), 0, bytes.position());
    }
}
