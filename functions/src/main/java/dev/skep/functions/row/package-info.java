/// Scalar functions that are written as a static method on one row. [Scalar] says how.
@NullMarked
package dev.skep.functions.row;

import org.jspecify.annotations.NullMarked;
