/// The catalog as rows of Hive's tables.
@NullMarked
package dev.skep.metastore.rows;

import org.jspecify.annotations.NullMarked;
