/// The order of joins, and which side of each is held in memory.
@NullMarked
package dev.skep.planner.optimizer.join;

import org.jspecify.annotations.NullMarked;
