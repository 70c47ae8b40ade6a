/// Grouping: a table of groups for each worker, merged at the end, and spilled when memory runs short.
@NullMarked
package dev.skep.engine.aggregate;

import org.jspecify.annotations.NullMarked;
