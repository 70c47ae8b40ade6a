/// Generated loops that call a one-row method for each row of a batch.
@NullMarked
package dev.skep.expressions.loop;

import org.jspecify.annotations.NullMarked;
