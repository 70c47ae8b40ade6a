package dev.skep.formats.serde;

/// Takes dates and times from binary files, where any number can stand.
public final class StoredTimes {
    /// About 27,000 years either way, which all date arithmetic can take.
    private static final long MOST_DAYS = 10_000_000;

    private StoredTimes() {}

    public static boolean isDate(long days) {
        return days >= -MOST_DAYS && days <= MOST_DAYS;
    }

    public static boolean isTime(long seconds) {
        return isDate(seconds / 86_400);
    }
}
