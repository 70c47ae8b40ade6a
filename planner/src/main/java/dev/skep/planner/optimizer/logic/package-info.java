/// What is certain about plans and expressions, and rewrites of expressions. No estimates.
@NullMarked
package dev.skep.planner.optimizer.logic;

import org.jspecify.annotations.NullMarked;
