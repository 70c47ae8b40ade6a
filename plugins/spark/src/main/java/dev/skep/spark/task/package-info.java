/// What Spark loads in an executor. It names no class of Skep's, which Spark's class loader cannot see.
@NullMarked
package dev.skep.spark.task;

import org.jspecify.annotations.NullMarked;
