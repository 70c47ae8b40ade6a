package dev.skep.core.vector;

/// Values of one type, ready to compute on. A vector does not know its SQL type, only its layout.
///
/// Its arrays may be longer than [#size], are shared freely, and are never changed once the vector exists.
public sealed interface Vector extends Column permits FlatVector, DictionaryVector, ConstantVector {
    boolean isNull(int row);

    /// False promises that no row is NULL.
    boolean mayHaveNulls();

    /// The same values, one array slot to a row.
    FlatVector flatten(Scratch scratch);
}
