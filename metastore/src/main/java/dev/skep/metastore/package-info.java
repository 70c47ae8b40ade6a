/// The catalog of databases, tables and partitions, in a relational database.
@NullMarked
package dev.skep.metastore;

import org.jspecify.annotations.NullMarked;
