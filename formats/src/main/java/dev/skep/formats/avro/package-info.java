/// Avro's container files. The Avro library parses and prints schemas; values go straight to and from vectors.
@NullMarked
package dev.skep.formats.avro;

import org.jspecify.annotations.NullMarked;
