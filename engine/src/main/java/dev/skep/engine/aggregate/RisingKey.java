package dev.skep.engine.aggregate;

/// Numbers the values of an integer key for as long as none is less than the one before, which takes no index. Ids and
/// days mostly come like that.
final class RisingKey {
    private long last;
    private int size;

    /// Whether [#assign] may be given these.
    boolean accepts(long[] values, int count) {
        boolean rises = size == 0 || count == 0 || last <= values[0];
        for (int i = 1; i < count; i++) {
            rises &= values[i - 1] <= values[i];
        }
        return rises;
    }

    /// As [CodeIndex#assign].
    int assign(long[] values, int count, int[] groups, int[] newRows) {
        long previous = size == 0 && count > 0 ? ~values[0] : last;
        int lastGroup = size - 1;
        int added = 0;
        for (int i = 0; i < count; i++) {
            long difference = values[i] ^ previous;
            previous = values[i];
            newRows[added] = i;
            added += (int) ((difference | -difference) >>> 63);
            groups[i] = lastGroup + added;
        }
        last = previous;
        size += added;
        return added;
    }
}
