/// Cuts a plan at its exchanges, choosing each next step from the sizes that the last ones measured.
@NullMarked
package dev.skep.stages.cut;

import org.jspecify.annotations.NullMarked;
