package dev.skep.formats;

/// A row group, a stripe, or a slice of a text file.
///
/// @param rows the exact number, or [#UNKNOWN_ROWS]
public record Split(long offset, long length, long rows) {
    public static final long UNKNOWN_ROWS = -1;
}
