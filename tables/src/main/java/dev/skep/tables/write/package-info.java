/// Writing rows to staged files, by partition and bucket.
@NullMarked
package dev.skep.tables.write;

import org.jspecify.annotations.NullMarked;
