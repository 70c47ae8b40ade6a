/// Functions over a row's partition and frame.
@NullMarked
package dev.skep.engine.window;

import org.jspecify.annotations.NullMarked;
