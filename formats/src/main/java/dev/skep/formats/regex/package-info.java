/// Lines that a regular expression divides: `RegexSerDe`.
@NullMarked
package dev.skep.formats.regex;

import org.jspecify.annotations.NullMarked;
