/// Guesses at row counts and values. They steer plans and never change a result.
@NullMarked
package dev.skep.planner.optimizer.estimate;

import org.jspecify.annotations.NullMarked;
