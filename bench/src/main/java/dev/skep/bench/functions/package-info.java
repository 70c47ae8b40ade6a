/// The timing of each built-in function.
@NullMarked
package dev.skep.bench.functions;

import org.jspecify.annotations.NullMarked;
