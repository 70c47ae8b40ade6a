package dev.skep.formats;

import java.io.Serializable;

/// The fields of one column that did not parse as its type.
///
/// @param field an index into [ReadRequest#columns]
/// @param position where the first of them is; [DataFile#locate] puts it in words
/// @param text the first of them, cut to a length that suits a message
/// @param cause sentences that give the likely cause and its cure, in which [#TABLE] stands for the table's name;
///     empty if there is no good guess
public record Unparsed(int field, long count, long position, String text, String cause) implements Serializable {
    public static final String TABLE = "<table>";

    /// These fields together with `later` ones of the same column.
    public Unparsed plus(Unparsed later) {
        return new Unparsed(field, count + later.count, position, text, cause);
    }
}
