/// Java's regular expressions on UTF-8: automata for the common syntax, and the JDK's engine for the rest.
@NullMarked
package dev.skep.functions.regex;

import org.jspecify.annotations.NullMarked;
