/// Functions that take JSON, XML and URLs apart.
@NullMarked
package dev.skep.functions.document;

import org.jspecify.annotations.NullMarked;
