/// Text to syntax tree, script splitting and variables.
@NullMarked
package dev.skep.sql;

import org.jspecify.annotations.NullMarked;
