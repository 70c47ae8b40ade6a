/// Tables and queries derived from the TPC-H specification.
@NullMarked
package dev.skep.bench.tpch;

import org.jspecify.annotations.NullMarked;
