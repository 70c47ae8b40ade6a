/// Runs the stages that the cutting of a plan finds, and brings their results to the driver.
@NullMarked
package dev.skep.stages.launch;

import org.jspecify.annotations.NullMarked;
