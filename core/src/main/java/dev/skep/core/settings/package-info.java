/// A session's settings, and the declarations of those that Skep acts on.
@NullMarked
package dev.skep.core.settings;

import org.jspecify.annotations.NullMarked;
