/// The commands of `hadoop fs`.
@NullMarked
package dev.skep.tables.shell;

import org.jspecify.annotations.NullMarked;
