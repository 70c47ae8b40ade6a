/// The grammar's token stream, and the builders that turn its parse trees into syntax trees.
@NullMarked
package dev.skep.sql.parser;

import org.jspecify.annotations.NullMarked;
