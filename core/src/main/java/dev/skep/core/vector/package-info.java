/// Columns of values in primitive arrays, and the batches in which they travel.
@NullMarked
package dev.skep.core.vector;

import org.jspecify.annotations.NullMarked;
