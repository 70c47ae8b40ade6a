/// Reading values that were written with another type or calendar than the table's.
@NullMarked
package dev.skep.formats.evolution;

import org.jspecify.annotations.NullMarked;
