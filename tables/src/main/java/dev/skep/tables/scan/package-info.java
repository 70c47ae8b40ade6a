/// Reading a table's files as chunks of columns.
@NullMarked
package dev.skep.tables.scan;

import org.jspecify.annotations.NullMarked;
