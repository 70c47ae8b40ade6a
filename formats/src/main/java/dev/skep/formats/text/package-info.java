/// Delimited text, as Hive's LazySimpleSerDe reads and writes it.
@NullMarked
package dev.skep.formats.text;

import org.jspecify.annotations.NullMarked;
