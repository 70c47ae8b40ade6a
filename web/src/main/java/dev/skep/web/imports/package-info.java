/// From an uploaded file to a table.
@NullMarked
package dev.skep.web.imports;

import org.jspecify.annotations.NullMarked;
