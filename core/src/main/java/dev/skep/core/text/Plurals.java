package dev.skep.core.text;

/// Counts in the words of a message.
public final class Plurals {
    private Plurals() {}

    /// `1 file` or `2 files`, for a noun whose plural only adds an s.
    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
