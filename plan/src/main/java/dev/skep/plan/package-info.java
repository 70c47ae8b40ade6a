/// Typed plans and expressions: immutable, serializable data.
@NullMarked
package dev.skep.plan;

import org.jspecify.annotations.NullMarked;
