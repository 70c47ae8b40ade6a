/// A table's files: listing, scanning, caching, writing and committing.
@NullMarked
package dev.skep.tables;

import org.jspecify.annotations.NullMarked;
