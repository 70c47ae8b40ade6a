package dev.skep.formats.parquet;

import static dev.skep.formats.Damage.required;

import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import dev.skep.formats.compression.BlockCodec;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/// The pages of a column chunk, checked and decompressed. A page's bytes are valid until the next is asked for.
final class Pages {
    /// Bytes that may be read, but mean nothing, after the end of a page.
    static final int SLACK = 32;

    private static final int READ_BYTES = 256 * 1024;
    private static final int USUAL_HEADER_BYTES = 512;
    private static final int LARGEST_PAGE = Integer.MAX_VALUE - 2 * SLACK;

    sealed interface Page {}

    record Dictionary(int entries, byte[] bytes, int from, int to) implements Page {}

    /// @param entries values and NULLs
    record Data(int entries, Encoding encoding, LevelPlace levels, byte[] bytes, int from, int to) implements Page {}

    sealed interface LevelPlace {}

    /// In a page of version 1, the levels start its bytes.
    record Inline(boolean packedRepetitions, boolean packedDefinitions) implements LevelPlace {}

    /// In a page of version 2, the levels are never compressed.
    record Apart(byte[] bytes, int from, int repetitionBytes, int definitionBytes) implements LevelPlace {}

    private final InputFile file;
    private final Footer.Chunk chunk;
    private final BlockCodec codec;
    private long fetched;
    private byte[] window = {};
    private int position;
    private int limit;
    private byte[] plain = {};

    Pages(InputFile file, Footer.Chunk chunk) {
        this.file = file;
        this.chunk = chunk;
        file.willRead(chunk.offset(), chunk.length());
        BlockCodec known = PageCodecs.of(chunk.codec());
        if (known == null) {
            throw SkepException.notSupported(null, "The " + chunk.codec() + " compression of " + file.name());
        }
        this.codec = known;
    }

    /// Null at the end of the column chunk.
    @Nullable
    Page next() {
        while (remaining() > 0) {
            PageHeader header = readHeader();
            int length = header.getCompressed_page_size();
            Damage.unless(
                    length >= 0 && length <= Math.min(remaining(), LARGEST_PAGE), "a page lies beyond its column");
            fetch(length);
            int from = position;
            position += length;
            if (header.isSetCrc()) {
                CRC32 checksum = new CRC32();
                checksum.update(window, from, length);
                Damage.unless((int) checksum.getValue() == header.getCrc(), "a page fails its checksum");
            }
            Page page = page(header, from);
            if (page != null) {
                return page;
            }
        }
        return null;
    }

    private @Nullable Page page(PageHeader header, int from) {
        int plainLength = header.getUncompressed_page_size();
        return switch (required(header.getType())) {
            case DICTIONARY_PAGE -> {
                int entries = required(header.getDictionary_page_header()).getNum_values();
                Damage.unless(entries >= 0, "a page's header is unsound");
                yield codec == BlockCodec.NONE
                        ? new Dictionary(entries, window, from, position)
                        : new Dictionary(entries, expand(from, plainLength), 0, plainLength);
            }
            case DATA_PAGE -> {
                DataPageHeader data = required(header.getData_page_header());
                Inline levels = new Inline(
                        data.getRepetition_level_encoding() == Encoding.BIT_PACKED,
                        data.getDefinition_level_encoding() == Encoding.BIT_PACKED);
                yield data(data.getNum_values(), required(data.getEncoding()), levels, from, true, plainLength);
            }
            case DATA_PAGE_V2 -> {
                DataPageHeaderV2 data = required(header.getData_page_header_v2());
                int repetitions = data.getRepetition_levels_byte_length();
                int definitions = data.getDefinition_levels_byte_length();
                Damage.unless(
                        repetitions >= 0 && definitions >= 0 && (long) repetitions + definitions <= position - from,
                        "a page's levels are longer than the page");
                int levelBytes = repetitions + definitions;
                yield data(
                        data.getNum_values(),
                        required(data.getEncoding()),
                        new Apart(window, from, repetitions, definitions),
                        from + levelBytes,
                        data.isIs_compressed(),
                        plainLength - levelBytes);
            }
            default -> null;
        };
    }

    private @Nullable Data data(
            int entries, Encoding encoding, LevelPlace levels, int from, boolean compressed, int plainLength) {
        Damage.unless(entries >= 0, "a page's header is unsound");
        if (entries == 0) {
            return null;
        }
        return codec == BlockCodec.NONE || !compressed
                ? new Data(entries, encoding, levels, window, from, position)
                : new Data(entries, encoding, levels, expand(from, plainLength), 0, plainLength);
    }

    private byte[] expand(int from, int plainLength) {
        // Some writers leave the column's total unset, or count it without the dictionary.
        long believable = Math.max(chunk.plainLength(), 64 << 20);
        Damage.unless(
                plainLength >= 0 && plainLength <= Math.min(believable, LARGEST_PAGE),
                "a page is larger than its column");
        if (plain.length < plainLength + SLACK) {
            plain = new byte[(int) Math.min(plainLength + plainLength / 16L, LARGEST_PAGE) + SLACK];
        }
        if (plainLength > 0) {
            Damage.unless(decompress(from, plainLength) == plainLength, "a page is shorter than its stated size");
        }
        return plain;
    }

    private int decompress(int from, int plainLength) {
        int length = position - from;
        // Arrow once wrote bare blocks under the name that Hadoop gives to blocks that start with their length.
        boolean bare = codec == BlockCodec.LZ4_HADOOP
                && Integer.compareUnsigned(Integer.reverseBytes(Words.readInt(window, from)), plainLength) > 0;
        try {
            return (bare ? BlockCodec.LZ4 : codec).decompress(window, from, length, plain, 0, plainLength);
        } catch (IOException e) {
            throw new Damage("a page does not decompress", e);
        }
    }

    /// A header does not say how long it is, and statistics of long values can make it any length.
    private PageHeader readHeader() {
        for (long wanted = USUAL_HEADER_BYTES; ; wanted = 8L * (limit - position)) {
            fetch((int) Math.min(Math.min(wanted, remaining()), LARGEST_PAGE));
            PageHeader header = new PageHeader();
            int end = Thrift.read(header, window, position, limit);
            if (end >= 0) {
                position = end;
                return header;
            }
            Damage.unless(fetched < chunk.length() && wanted < 16 << 20, "a page's header does not parse");
        }
    }

    private long remaining() {
        return chunk.length() - fetched + limit - position;
    }

    /// Makes sure that the window holds `count` bytes from `position` on.
    private void fetch(int count) {
        int held = limit - position;
        if (held >= count) {
            return;
        }
        long wish = Math.max((long) count + USUAL_HEADER_BYTES, READ_BYTES);
        int wanted = (int) Math.min(Math.min(wish, remaining()), LARGEST_PAGE);
        byte[] target = window.length < wanted + SLACK
                ? new byte[(int) Math.min(Math.min(wanted + wanted / 16L, remaining()), LARGEST_PAGE) + SLACK]
                : window;
        System.arraycopy(window, position, target, 0, held);
        file.read(chunk.offset() + fetched, target, held, wanted - held);
        fetched += wanted - held;
        window = target;
        position = 0;
        limit = wanted;
    }
}
