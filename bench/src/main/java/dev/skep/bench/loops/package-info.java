/// The engine's innermost loops, for JMH.
@NullMarked
package dev.skep.bench.loops;

import org.jspecify.annotations.NullMarked;
