package dev.skep.engine.join;

import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import org.jspecify.annotations.Nullable;

/// Finds chains for a key that comes as dictionary codes, by looking up each entry once. For one thread.
final class EntryChains {
    /// Looking up all the entries pays once the rows coded by them number this share of them.
    private static final int ENTRIES_PER_ROW = 4;

    private final JoinTable table;
    private @Nullable FlatVector dictionary;
    private long rowsCoded;

    /// For each entry its first build row, or -1.
    private int @Nullable [] firsts;

    /// @param table has one key, and no two keys in a chain
    EntryChains(JoinTable table) {
        this.table = table;
    }

    ChainTable.Chains find(DictionaryVector keys, Scratch scratch) {
        if (keys.dictionary() != dictionary) {
            dictionary = keys.dictionary();
            rowsCoded = 0;
            firsts = null;
        }
        int count = keys.size();
        rowsCoded += count;
        if (firsts == null && rowsCoded * ENTRIES_PER_ROW >= keys.dictionary().size()) {
            firsts = lookUp(keys.dictionary(), scratch);
        }
        if (firsts == null) {
            return table.find(new Vector[] {keys}, count, scratch);
        }
        int[] buildRows = Slots.gather(firsts, keys.codes(), count, scratch);
        int[] probeRows = scratch.ints(count);
        return new ChainTable.Chains(RowIndex.dropMissing(count, probeRows, buildRows), probeRows, buildRows, null);
    }

    private int[] lookUp(FlatVector entries, Scratch scratch) {
        int[] found = Slots.repeat(-1, entries.size(), Scratch.HEAP);
        Batches.forEach(entries.size(), scratch, (from, count) -> {
            ChainTable.Chains chains = table.find(new Vector[] {entries.slice(from, count, scratch)}, count, scratch);
            for (int i = 0; i < chains.count(); i++) {
                found[from + chains.probeRows()[i]] = chains.firsts()[i];
            }
            return true;
        });
        return found;
    }
}
