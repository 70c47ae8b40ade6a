/// Replaces subqueries with joins.
@NullMarked
package dev.skep.planner.optimizer.subquery;

import org.jspecify.annotations.NullMarked;
