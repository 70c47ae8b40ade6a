/// Functions that hide a value while keeping its shape.
@NullMarked
package dev.skep.functions.mask;

import org.jspecify.annotations.NullMarked;
