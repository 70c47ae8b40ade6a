/// Rows parked on disk when memory runs short.
@NullMarked
package dev.skep.engine.spill;

import org.jspecify.annotations.NullMarked;
