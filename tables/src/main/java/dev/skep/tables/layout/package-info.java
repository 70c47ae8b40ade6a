/// Which files make up a table: partitions, folders and formats.
@NullMarked
package dev.skep.tables.layout;

import org.jspecify.annotations.NullMarked;
