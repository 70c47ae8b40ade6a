/// Reads ORC files.
@NullMarked
package dev.skep.formats.orc;

import org.jspecify.annotations.NullMarked;
