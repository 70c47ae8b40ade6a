package dev.skep.core.type;

/// How values of a type lie in a flat vector. Operators switch on this, never on the type.
public enum Layout {
    /// `LongVector`: BOOLEAN as 0 or 1, the integers, DATE as days since 1970, a year-month interval as months, and
    /// the unscaled value of a DECIMAL of up to 18 digits.
    LONG,
    /// `DoubleVector`: DOUBLE, and FLOAT widened exactly.
    DOUBLE,
    /// `WideVector`: timestamps and day-time intervals as seconds and nanoseconds, and the unscaled value of a wider
    /// DECIMAL. Such a DECIMAL comes as a `LongVector` whenever all the values at hand fit one.
    WIDE,
    /// `BytesVector`: BINARY, and text as UTF-8. CHAR is held without its padding.
    BYTES,
    /// `ArrayVector`: ARRAY, and MAP as an array of key-value structs.
    ARRAY,
    /// `StructVector`: STRUCT, and UNIONTYPE as a tag followed by one field for each alternative.
    STRUCT
}
