/// Connections to the database of a metastore, its transactions, locks and schema.
@NullMarked
package dev.skep.metastore.jdbc;

import org.jspecify.annotations.NullMarked;
