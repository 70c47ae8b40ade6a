/// Functions on numbers.
@NullMarked
package dev.skep.functions.math;

import org.jspecify.annotations.NullMarked;
