/// Chooses between this machine and a Spark cluster.
@NullMarked
package dev.skep.session.cluster;

import org.jspecify.annotations.NullMarked;
