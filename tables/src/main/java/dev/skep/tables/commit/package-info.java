/// What statements do to the files of tables, all at once or not at all.
@NullMarked
package dev.skep.tables.commit;

import org.jspecify.annotations.NullMarked;
