package dev.skep.core.vector;

/// Two-word values, each word packed on its own: a timestamp's nanoseconds are often all zero.
record PackedWide(Column high, Column low) implements Column {
    @Override
    public int size() {
        return high.size();
    }

    @Override
    public Vector slice(int from, int count, Scratch scratch) {
        return join(high.slice(from, count, scratch), low.slice(from, count, scratch));
    }

    @Override
    public Vector gather(int[] rows, int count, Scratch scratch) {
        return join(high.gather(rows, count, scratch), low.gather(rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return high.retainedBytes() + low.retainedBytes();
    }

    private static WideVector join(Vector high, Vector low) {
        LongVector highWords = (LongVector) high;
        return new WideVector(high.size(), highWords.values(), ((LongVector) low).values(), highWords.nulls());
    }
}
