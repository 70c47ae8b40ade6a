package dev.skep.formats;

import dev.skep.core.vector.Vector;

/// Decoded rows, of the table's types. The vectors own their memory, or lie in the scratch of the [ReadRequest].
///
/// Text that the file keeps in a dictionary comes as a `DictionaryVector`, with one dictionary for the whole split.
/// So may numbers, if the request has a scratch. A column that the file lacks comes as a `ConstantVector`.
///
/// @param columns in the order of [ReadRequest#wanted]
public record Rows(int count, Vector[] columns) {}
