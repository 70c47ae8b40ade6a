/// Skep's side of a task, loaded apart from Spark so that their libraries never meet.
@NullMarked
package dev.skep.spark.engine;

import org.jspecify.annotations.NullMarked;
