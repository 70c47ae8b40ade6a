/// The locks, journals and trash that make a change to files and metastore atomic.
@NullMarked
package dev.skep.tables.journal;

import org.jspecify.annotations.NullMarked;
