/// Runs functions that were compiled against Hive's classes. The only code that may load hive-exec.
@NullMarked
package dev.skep.hiveudf;

import org.jspecify.annotations.NullMarked;
