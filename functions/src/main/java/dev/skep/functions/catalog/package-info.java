/// Reads declarations, and matches calls to them.
@NullMarked
package dev.skep.functions.catalog;

import org.jspecify.annotations.NullMarked;
