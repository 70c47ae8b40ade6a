/// The shell and the file system commands.
@NullMarked
package dev.skep.cli;

import org.jspecify.annotations.NullMarked;
