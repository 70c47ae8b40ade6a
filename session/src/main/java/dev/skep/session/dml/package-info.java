/// Handlers of the statements that read and write rows.
@NullMarked
package dev.skep.session.dml;

import org.jspecify.annotations.NullMarked;
