/// Operators, casts and built-in functions, each declared once.
@NullMarked
package dev.skep.functions;

import org.jspecify.annotations.NullMarked;
