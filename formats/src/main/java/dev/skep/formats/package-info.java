/// A file's bytes to batches and back.
@NullMarked
package dev.skep.formats;

import org.jspecify.annotations.NullMarked;
