package dev.skep.tables.cache;

import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Packing;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.formats.Unparsed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Packs the chunks of one column of one split as they are decoded, and hands them to the cache once it has them all.
/// For one thread at a time.
public final class ColumnCollector {
    private static final long BYTES_PER_CHUNK = 128;

    private final ColumnCache cache;
    private final CachedFile file;
    private final int slot;
    private final Type type;
    private final List<Column> chunks = new ArrayList<>();
    private final List<@Nullable LongRange> ranges = new ArrayList<>();
    private @Nullable FlatVector lastDictionary;
    private boolean mayHaveNulls;
    private boolean collecting = true;
    private long bytes;

    public ColumnCollector(ColumnCache cache, CachedFile file, int split, int field, Type type) {
        this.cache = cache;
        this.file = file;
        this.slot = file.slot(split, field);
        this.type = type;
    }

    /// Returns the values in the form in which they are kept, or null once there is no room.
    public @Nullable Column add(Vector decoded, Scratch scratch) {
        if (!collecting) {
            return null;
        }
        Vector values = decoded instanceof DictionaryVector && type.layout() != Layout.BYTES
                ? decoded.flatten(scratch)
                : decoded;
        Column packed = Packing.pack(type, values);
        long size = BYTES_PER_CHUNK + packed.retainedBytes();
        if (values instanceof DictionaryVector coded) {
            size -= coded.dictionary() == lastDictionary ? coded.dictionary().retainedBytes() : 0;
            lastDictionary = coded.dictionary();
        }
        if (!cache.reserve(size, file, slot)) {
            abandon();
            return null;
        }
        bytes += size;
        mayHaveNulls |= values.mayHaveNulls();
        chunks.add(packed);
        ranges.add(type.layout() == Layout.LONG ? LongRange.ofAny(values) : null);
        return packed;
    }

    /// The range of the values that were added last, if it was measured.
    public @Nullable LongRange lastRange() {
        return collecting ? ranges.getLast() : null;
    }

    /// Call it after the split's last chunk.
    public void publish(@Nullable Unparsed unparsed) {
        if (collecting) {
            cache.publish(
                    file,
                    slot,
                    new CachedColumn(
                            chunks.toArray(new Column[0]),
                            ranges.toArray(new LongRange[0]),
                            mayHaveNulls,
                            unparsed,
                            bytes));
            bytes = 0;
        }
        abandon();
    }

    /// Gives back the memory of a column that will not be completed. Harmless after [#publish].
    public void abandon() {
        cache.release(bytes);
        bytes = 0;
        collecting = false;
        lastDictionary = null;
        chunks.clear();
    }
}
