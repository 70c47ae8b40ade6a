/// Ordering rows: radix sorts on 64-bit words of their keys.
@NullMarked
package dev.skep.engine.sort;

import org.jspecify.annotations.NullMarked;
