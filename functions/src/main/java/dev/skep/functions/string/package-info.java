/// Functions on text.
@NullMarked
package dev.skep.functions.string;

import org.jspecify.annotations.NullMarked;
