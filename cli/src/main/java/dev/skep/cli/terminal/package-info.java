/// The shell at a terminal: prompt, editing, completion, tables and progress.
@NullMarked
package dev.skep.cli.terminal;

import org.jspecify.annotations.NullMarked;
