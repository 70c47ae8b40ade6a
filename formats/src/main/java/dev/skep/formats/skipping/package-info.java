/// Deciding from statistics and Bloom filters that a split has no row that a query wants.
@NullMarked
package dev.skep.formats.skipping;

import org.jspecify.annotations.NullMarked;
