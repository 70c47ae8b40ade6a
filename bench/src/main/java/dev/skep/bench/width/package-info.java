/// `scripts/bench width`: every feature through every interface, on a small and a large input.
@NullMarked
package dev.skep.bench.width;

import org.jspecify.annotations.NullMarked;
