/// Evaluates expressions over batches.
@NullMarked
package dev.skep.expressions;

import org.jspecify.annotations.NullMarked;
