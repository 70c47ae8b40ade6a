/// Functions that fold the rows of a group into one value.
@NullMarked
package dev.skep.functions.aggregate;

import org.jspecify.annotations.NullMarked;
