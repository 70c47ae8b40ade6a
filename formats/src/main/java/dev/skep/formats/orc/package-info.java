/// ORC files: read by our own decoders, and written through orc-core.
@NullMarked
package dev.skep.formats.orc;

import org.jspecify.annotations.NullMarked;
