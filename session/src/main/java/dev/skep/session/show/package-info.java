/// Handlers of `SHOW` and `DESCRIBE`, which print what Hive prints.
@NullMarked
package dev.skep.session.show;

import org.jspecify.annotations.NullMarked;
