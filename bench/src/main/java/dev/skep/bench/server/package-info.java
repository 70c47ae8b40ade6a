/// Timings of the server, by each of its protocols, and of its clients.
@NullMarked
package dev.skep.bench.server;

import org.jspecify.annotations.NullMarked;
