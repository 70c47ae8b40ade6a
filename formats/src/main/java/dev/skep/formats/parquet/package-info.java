/// Parquet files: Skep's own decoders, and a writer built on parquet-java.
@NullMarked
package dev.skep.formats.parquet;

import org.jspecify.annotations.NullMarked;
