/// Hive's own hashes, which decide the bucket of a row.
@NullMarked
package dev.skep.functions.hash;

import org.jspecify.annotations.NullMarked;
