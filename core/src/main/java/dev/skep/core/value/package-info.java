/// Single values as Java objects, for literals, results and other code that is not per row.
@NullMarked
package dev.skep.core.value;

import org.jspecify.annotations.NullMarked;
