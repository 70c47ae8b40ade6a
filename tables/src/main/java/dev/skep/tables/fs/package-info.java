/// File systems, and the locations of files in them.
@NullMarked
package dev.skep.tables.fs;

import org.jspecify.annotations.NullMarked;
