/// Transactions, locks, write ids and compactions, as the metastore keeps them.
@NullMarked
package dev.skep.metastore.transaction;

import org.jspecify.annotations.NullMarked;
