/// What `skep check` says of statements that it has rehearsed.
@NullMarked
package dev.skep.session.check;

import org.jspecify.annotations.NullMarked;
