/// How rows cross between stages: their partitions, and their blocks of bytes.
@NullMarked
package dev.skep.stages.exchange;

import org.jspecify.annotations.NullMarked;
