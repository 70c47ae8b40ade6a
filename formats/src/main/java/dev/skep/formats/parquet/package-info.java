/// Reads Parquet files.
@NullMarked
package dev.skep.formats.parquet;

import org.jspecify.annotations.NullMarked;
