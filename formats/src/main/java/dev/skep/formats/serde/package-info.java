/// How values become the bytes that SequenceFiles and RCFiles hold, and back.
@NullMarked
package dev.skep.formats.serde;

import org.jspecify.annotations.NullMarked;
