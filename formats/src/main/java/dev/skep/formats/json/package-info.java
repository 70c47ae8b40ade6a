/// Files of JSON objects, one to a row.
@NullMarked
package dev.skep.formats.json;

import org.jspecify.annotations.NullMarked;
