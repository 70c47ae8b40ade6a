/// The codecs of ORC and Parquet blocks and of whole text files. A library loads when first used.
@NullMarked
package dev.skep.formats.compression;

import org.jspecify.annotations.NullMarked;
