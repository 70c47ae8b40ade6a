/// Functions of a row's place in its partition.
@NullMarked
package dev.skep.functions.window;

import org.jspecify.annotations.NullMarked;
