/// What the writers of ORC and Parquet share.
@NullMarked
package dev.skep.formats.encoding;

import org.jspecify.annotations.NullMarked;
