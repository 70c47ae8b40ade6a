/// Types, vectors and batches, errors, settings and the memory budget.
@NullMarked
package dev.skep.core;

import org.jspecify.annotations.NullMarked;
