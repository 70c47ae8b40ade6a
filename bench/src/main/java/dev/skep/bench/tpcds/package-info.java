/// Tables and queries derived from the TPC-DS specification.
@NullMarked
package dev.skep.bench.tpcds;

import org.jspecify.annotations.NullMarked;
