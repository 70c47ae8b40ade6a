/// Tables and files.
@NullMarked
package dev.skep.web.browse;

import org.jspecify.annotations.NullMarked;
