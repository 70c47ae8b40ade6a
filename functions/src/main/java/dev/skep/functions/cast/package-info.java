/// Conversions between types.
@NullMarked
package dev.skep.functions.cast;

import org.jspecify.annotations.NullMarked;
