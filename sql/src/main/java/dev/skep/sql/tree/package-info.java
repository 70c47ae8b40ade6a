/// The syntax tree: what was written and where, with no names resolved.
@NullMarked
package dev.skep.sql.tree;

import org.jspecify.annotations.NullMarked;
