/// What the handlers of statements share: the session's state, and the running of plans.
@NullMarked
package dev.skep.session.run;

import org.jspecify.annotations.NullMarked;
