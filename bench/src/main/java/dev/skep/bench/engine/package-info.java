/// The engines under test, each in a process of its own.
@NullMarked
package dev.skep.bench.engine;

import org.jspecify.annotations.NullMarked;
