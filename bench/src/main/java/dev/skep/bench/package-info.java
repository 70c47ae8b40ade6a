/// Times Skep beside other engines. `scripts/bench` is the way in.
@NullMarked
package dev.skep.bench;

import org.jspecify.annotations.NullMarked;
