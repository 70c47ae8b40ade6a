/// Handlers of the statements that define databases, tables, partitions and views.
@NullMarked
package dev.skep.session.ddl;

import org.jspecify.annotations.NullMarked;
