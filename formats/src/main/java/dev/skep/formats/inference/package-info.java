/// What CSV and JSON share in working out a table's columns from its files.
@NullMarked
package dev.skep.formats.inference;

import org.jspecify.annotations.NullMarked;
