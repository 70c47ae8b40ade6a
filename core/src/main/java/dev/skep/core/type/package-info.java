/// Hive's data types. Each one's `toString` is its name in HiveQL.
@NullMarked
package dev.skep.core.type;

import org.jspecify.annotations.NullMarked;
