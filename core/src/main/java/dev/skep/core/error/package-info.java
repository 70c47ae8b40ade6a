/// Errors as users see them.
@NullMarked
package dev.skep.core.error;

import org.jspecify.annotations.NullMarked;
