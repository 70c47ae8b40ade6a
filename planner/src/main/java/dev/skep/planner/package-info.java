/// The analyzer and the optimizer.
@NullMarked
package dev.skep.planner;

import org.jspecify.annotations.NullMarked;
