/// Runs a plan on a cluster.
@NullMarked
package dev.skep.stages;

import org.jspecify.annotations.NullMarked;
