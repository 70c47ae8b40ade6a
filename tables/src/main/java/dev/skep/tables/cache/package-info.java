/// Decoded columns and file footers, kept between queries.
@NullMarked
package dev.skep.tables.cache;

import org.jspecify.annotations.NullMarked;
