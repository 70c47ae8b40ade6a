/// Runs users' programs over rows, for `TRANSFORM`.
@NullMarked
package dev.skep.engine.script;

import org.jspecify.annotations.NullMarked;
