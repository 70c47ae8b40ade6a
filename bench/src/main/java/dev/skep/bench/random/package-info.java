/// Checks Skep's answers to random queries against DuckDB's, and against its own without the optimizer.
@NullMarked
package dev.skep.bench.random;

import org.jspecify.annotations.NullMarked;
