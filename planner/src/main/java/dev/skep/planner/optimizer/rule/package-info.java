/// One class for each rewrite of a plan.
@NullMarked
package dev.skep.planner.optimizer.rule;

import org.jspecify.annotations.NullMarked;
