/// A session's settings and variables, and where their first values come from.
@NullMarked
package dev.skep.session.settings;

import org.jspecify.annotations.NullMarked;
