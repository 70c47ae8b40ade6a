/// Writes Parquet files: Skep encodes the pages, and parquet-java lays out the file and its footer.
@NullMarked
package dev.skep.formats.parquet.write;

import org.jspecify.annotations.NullMarked;
