/// Functions that tell about the session or an expression, not about the data.
@NullMarked
package dev.skep.functions.context;

import org.jspecify.annotations.NullMarked;
