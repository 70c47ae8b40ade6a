/// What the optimizer can learn of a table from footers, samples and the cache.
@NullMarked
package dev.skep.tables.statistics;

import org.jspecify.annotations.NullMarked;
