/// How operators are joined and run: batches pushed through sinks by workers that pull morsels.
@NullMarked
package dev.skep.engine.pipeline;

import org.jspecify.annotations.NullMarked;
