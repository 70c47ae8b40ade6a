/// Hive's text form of every type, as UTF-8 bytes: for casts, text files, partition names and results.
@NullMarked
package dev.skep.core.text;

import org.jspecify.annotations.NullMarked;
