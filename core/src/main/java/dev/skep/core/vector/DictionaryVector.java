package dev.skep.core.vector;

/// Rows as codes into a vector of entries. NULL is an entry like any other; entries may repeat or be unused.
///
/// A dictionary never lives in scratch memory and usually serves many batches, so work done on its entries can be
/// remembered by its identity.
public record DictionaryVector(int size, FlatVector dictionary, int[] codes) implements Vector {
    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(codes[row]);
    }

    @Override
    public boolean mayHaveNulls() {
        return dictionary.mayHaveNulls();
    }

    @Override
    public FlatVector flatten(Scratch scratch) {
        return dictionary.gather(codes, size, scratch);
    }

    @Override
    public DictionaryVector slice(int from, int count, Scratch scratch) {
        return new DictionaryVector(count, dictionary, Slots.slice(codes, from, count, scratch));
    }

    @Override
    public DictionaryVector gather(int[] rows, int count, Scratch scratch) {
        return new DictionaryVector(count, dictionary, Slots.gather(codes, rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return dictionary.retainedBytes() + 4L * codes.length;
    }
}
