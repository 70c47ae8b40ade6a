/// Turns a syntax tree into a typed plan: resolves names, applies coercions, and lowers each clause.
@NullMarked
package dev.skep.planner.analyzer;

import org.jspecify.annotations.NullMarked;
