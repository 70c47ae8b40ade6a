/// Encodings, digests and ciphers.
@NullMarked
package dev.skep.functions.binary;

import org.jspecify.annotations.NullMarked;
