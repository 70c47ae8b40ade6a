/// Hash joins of every kind. A join without equalities is one whose rows all share a key.
@NullMarked
package dev.skep.engine.join;

import org.jspecify.annotations.NullMarked;
