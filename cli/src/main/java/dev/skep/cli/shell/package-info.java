/// Runs scripts: their statements, the shell's own commands, results and errors.
@NullMarked
package dev.skep.cli.shell;

import org.jspecify.annotations.NullMarked;
