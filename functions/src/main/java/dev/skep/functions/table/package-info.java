/// Functions that make rows.
@NullMarked
package dev.skep.functions.table;

import org.jspecify.annotations.NullMarked;
