package dev.skep.formats.parquet;

import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import java.util.Arrays;

/// Decodes a leaf's repetition and definition levels, and holds those of the current chunk of rows.
final class Levels {
    private static final int LOOKAHEAD = 4096;

    private final int mostDefinition;
    private final int mostRepetition;
    private final HybridDecoder definitionDecoder = new HybridDecoder();
    private final HybridDecoder repetitionDecoder = new HybridDecoder();
    private int[] definitions = {};
    private int[] repetitions = {};
    private int count;
    /// Until a NULL turns up or someone asks for them, levels that all mean "a value" are not written down.
    private boolean written;
    private boolean alwaysWritten;
    private int rows;
    private boolean allValues;
    /// The page's entries that no chunk has taken yet.
    private int pageLeft;
    /// Repetition levels that were decoded in search of a row's end, and lie in `repetitions` from `count` on.
    private int lookedAhead;

    Levels(SchemaNode leaf) {
        this.mostDefinition = leaf.definition();
        this.mostRepetition = leaf.repetition();
        this.alwaysWritten = mostRepetition > 0;
    }

    void keep() {
        alwaysWritten = true;
    }

    /// The entries of the chunk so far.
    int count() {
        return count;
    }

    int definition(int entry) {
        return definitions[entry];
    }

    int repetition(int entry) {
        return mostRepetition == 0 ? 0 : repetitions[entry];
    }

    boolean hasValue(int entry) {
        return definitions[entry] == mostDefinition;
    }

    /// Whether no entry of the chunk is a NULL or an empty list.
    boolean hasOnlyValues() {
        return allValues;
    }

    /// Whether exactly one list lies above the leaf.
    boolean repeatsOnce() {
        return mostRepetition == 1;
    }

    /// The rows that have begun in this chunk.
    int rows() {
        return rows;
    }

    boolean pageIsDone() {
        return pageLeft == 0;
    }

    /// Whether the chunk is known to be whole. A list may go on in the next page.
    boolean hasWholeRows(int wanted) {
        return rows == wanted && (mostRepetition == 0 || (lookedAhead > 0 && repetitions[count] == 0));
    }

    void startChunk() {
        if (lookedAhead > 0) {
            System.arraycopy(repetitions, count, repetitions, 0, lookedAhead);
        }
        count = 0;
        rows = 0;
        allValues = true;
        written = alwaysWritten;
    }

    /// Starts on a page's levels, and returns where its values start.
    int startPage(Pages.Data page) {
        pageLeft = page.entries();
        if (page.levels() instanceof Pages.Apart(byte[] bytes, int from, int repetitionBytes, int definitionBytes)) {
            int middle = from + repetitionBytes;
            repetitionDecoder.start(bytes, from, middle, width(mostRepetition));
            definitionDecoder.start(bytes, middle, middle + definitionBytes, width(mostDefinition));
            return page.from();
        }
        Pages.Inline inline = (Pages.Inline) page.levels();
        int middle = startInline(repetitionDecoder, mostRepetition, inline.packedRepetitions(), page, page.from());
        return startInline(definitionDecoder, mostDefinition, inline.packedDefinitions(), page, middle);
    }

    /// Takes entries of the page, but none past the end of row `wantedRows`, and says how many of them have a value.
    int take(int wantedRows) {
        int taken = mostRepetition == 0 ? Math.min(pageLeft, wantedRows - rows) : takeRepetitions(wantedRows);
        rows += mostRepetition == 0 ? taken : 0;
        int from = count;
        count += taken;
        pageLeft -= taken;
        boolean allPresent = mostDefinition == 0 || definitionDecoder.skipRun(mostDefinition, taken);
        if (allPresent && !written) {
            return taken;
        }
        if (definitions.length < count) {
            definitions = Arrays.copyOf(definitions, grown(count, wantedRows));
        }
        Arrays.fill(definitions, written ? from : 0, allPresent ? count : from, mostDefinition);
        written = true;
        if (allPresent) {
            return taken;
        }
        definitionDecoder.read(definitions, from, taken);
        int present = 0;
        for (int i = from; i < count; i++) {
            present += definitions[i] == mostDefinition ? 1 : 0;
        }
        allValues &= present == taken;
        return present;
    }

    private int takeRepetitions(int wantedRows) {
        if (lookedAhead == 0) {
            lookedAhead = Math.min(pageLeft, LOOKAHEAD);
            if (repetitions.length < count + lookedAhead) {
                repetitions = Arrays.copyOf(repetitions, grown(count + lookedAhead, wantedRows));
            }
            repetitionDecoder.read(repetitions, count, lookedAhead);
        }
        int taken = 0;
        if (lookedAhead <= wantedRows - rows) {
            // The last row cannot end among these, so its end needs no search.
            int starting = 0;
            for (int i = count; i < count + lookedAhead; i++) {
                starting += repetitions[i] == 0 ? 1 : 0;
            }
            rows += starting;
            taken = lookedAhead;
        }
        while (taken < lookedAhead && (repetitions[count + taken] != 0 || rows < wantedRows)) {
            rows += repetitions[count + taken++] == 0 ? 1 : 0;
        }
        lookedAhead -= taken;
        return taken;
    }

    private int grown(int needed, int wantedRows) {
        return mostRepetition == 0 ? wantedRows : StoredValues.grownLength(needed);
    }

    private static int startInline(HybridDecoder decoder, int most, boolean packed, Pages.Data page, int from) {
        if (most == 0) {
            return from;
        }
        long length = packed ? Math.ceilDiv((long) page.entries() * width(most), 8) : Words.readInt(page.bytes(), from);
        int start = packed ? from : from + Integer.BYTES;
        Damage.unless(length >= 0 && length <= page.to() - start, "a page's levels are longer than the page");
        if (packed) {
            decoder.startHighBitFirst(page.bytes(), start, page.entries(), width(most));
        } else {
            decoder.start(page.bytes(), start, start + (int) length, width(most));
        }
        return start + (int) length;
    }

    private static int width(int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(most);
    }
}
