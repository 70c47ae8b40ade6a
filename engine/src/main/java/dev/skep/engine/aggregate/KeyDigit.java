package dev.skep.engine.aggregate;

import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// Turns the values of one key into digits of a row's code.
sealed interface KeyDigit permits RangeDigit, InternedDigit {
    /// How many different digits there can be; infinite if this key cannot be coded.
    double radix();

    /// Appends a digit to each code. If some value has none, it grows to fit them all and returns false.
    boolean append(Vector values, int count, long[] codes, Scratch scratch);
}
