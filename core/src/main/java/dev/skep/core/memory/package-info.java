/// The one budget that the column cache and the operators share.
@NullMarked
package dev.skep.core.memory;

import org.jspecify.annotations.NullMarked;
