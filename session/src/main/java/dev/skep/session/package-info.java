/// One handler for each statement, and the Java API.
@NullMarked
package dev.skep.session;

import org.jspecify.annotations.NullMarked;
