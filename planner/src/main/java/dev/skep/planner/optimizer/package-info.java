/// Turns the analyzer's plan into one that the engine can run, and runs fast.
@NullMarked
package dev.skep.planner.optimizer;

import org.jspecify.annotations.NullMarked;
