/// Jobs, users, grants and metrics.
@NullMarked
package dev.skep.web.admin;

import org.jspecify.annotations.NullMarked;
