/// Data generators and side-by-side timing; never shipped.
@NullMarked
package dev.skep.bench;

import org.jspecify.annotations.NullMarked;
