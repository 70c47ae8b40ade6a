package dev.skep.functions.string;

import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Parts;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes a map of the pairs in a text. A key that comes again keeps its place and takes the later value.
public final class TextPairs {
    /// Up to this many keys are compared with each other, and more go through a hash table.
    private static final int FEW = 16;

    final Regex comma = new Regex(",");
    final Regex colon = new Regex(":");

    private final Parts pairs = new Parts();
    private final Parts sides = new Parts();
    private final Bytes pair = new Bytes();
    private final Bytes[] keys = new Bytes[FEW];
    private final Bytes[] values = new Bytes[FEW];
    private final boolean[] hasValue = new boolean[FEW];

    public TextPairs() {
        Arrays.setAll(keys, _ -> new Bytes());
        Arrays.setAll(values, _ -> new Bytes());
    }

    void append(@Nullable Bytes text, Regex betweenPairs, Regex afterKey, ArrayBuilder out) {
        int count = 0;
        if (text != null) {
            betweenPairs.split(text, Integer.MAX_VALUE, pairs);
            count = pairs.count();
            while (pairs.count() > 1 && count > 0 && pairs.view(count - 1, pair).isEmpty()) {
                count--;
            }
        }
        if (count <= FEW) {
            appendFew(count, afterKey, out);
        } else {
            appendMany(count, afterKey, out);
        }
    }

    private void appendFew(int count, Regex afterKey, ArrayBuilder out) {
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            afterKey.split(pairs.view(i, pair), 1, sides);
            Bytes key = sides.view(0, keys[distinct]);
            int slot = 0;
            while (slot < distinct && (keys[slot].length() != key.length() || keys[slot].compareTo(key) != 0)) {
                slot++;
            }
            distinct = Math.max(distinct, slot + 1);
            hasValue[slot] = sides.count() > 1;
            sides.view(sides.count() - 1, values[slot]);
        }
        StructBuilder entries = (StructBuilder) out.elements();
        for (int i = 0; i < distinct; i++) {
            ((BytesBuilder) entries.field(0)).appendBytes(keys[i].data(), keys[i].start(), keys[i].end());
            if (hasValue[i]) {
                ((BytesBuilder) entries.field(1)).appendBytes(values[i].data(), values[i].start(), values[i].end());
            } else {
                entries.field(1).appendNull();
            }
            entries.endStruct();
        }
        out.endArray();
    }

    private void appendMany(int count, Regex afterKey, ArrayBuilder out) {
        Map<String, @Nullable String> map = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            afterKey.split(pairs.view(i, pair), 1, sides);
            map.put(
                    sides.view(0, pair).toString(),
                    sides.count() > 1 ? sides.view(1, pair).toString() : null);
        }
        Values.append(new MapType(PrimitiveType.STRING, PrimitiveType.STRING), out, map);
    }
}
