/// Arithmetic and bitwise operators.
@NullMarked
package dev.skep.functions.operator;

import org.jspecify.annotations.NullMarked;
