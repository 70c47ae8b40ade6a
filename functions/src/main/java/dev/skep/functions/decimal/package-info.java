/// Exact arithmetic on the unscaled values of decimals.
@NullMarked
package dev.skep.functions.decimal;

import org.jspecify.annotations.NullMarked;
