/// Dates, timestamps and intervals.
@NullMarked
package dev.skep.functions.time;

import org.jspecify.annotations.NullMarked;
