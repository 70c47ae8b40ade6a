/// Benchmark suites, and their tables as files on disk.
@NullMarked
package dev.skep.bench.data;

import org.jspecify.annotations.NullMarked;
