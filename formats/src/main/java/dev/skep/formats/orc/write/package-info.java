/// Writes ORC files of version 0.12, a vector at a time.
@NullMarked
package dev.skep.formats.orc.write;

import org.jspecify.annotations.NullMarked;
