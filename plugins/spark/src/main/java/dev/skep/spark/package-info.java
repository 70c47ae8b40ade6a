/// The driver's side of running stages on Spark.
@NullMarked
package dev.skep.spark;

import org.jspecify.annotations.NullMarked;
