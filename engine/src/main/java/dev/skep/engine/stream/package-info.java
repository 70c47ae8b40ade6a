/// Operators that pass each batch on as it comes.
@NullMarked
package dev.skep.engine.stream;

import org.jspecify.annotations.NullMarked;
