/// Functions that users do not call: the analyzer puts them in place of pieces of syntax.
@NullMarked
package dev.skep.functions.planned;

import org.jspecify.annotations.NullMarked;
