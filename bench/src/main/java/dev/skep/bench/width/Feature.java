package dev.skep.bench.width;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/// Work of which some steps are timed, each for a row of the table.
///
/// @param small the size of the small input, in `unit`s
record Feature(String name, int small, String unit, Set<Route> routes, Work work) {
    interface Work {
        void run(Trial trial) throws IOException, InterruptedException;
    }

    /// By every route that takes SQL.
    Feature(String name, int small, String unit, Work work) {
        this(name, small, unit, EnumSet.complementOf(EnumSet.of(Route.HADOOP)), work);
    }

    Feature with(Route route) {
        Set<Route> more = EnumSet.copyOf(routes);
        more.add(route);
        return new Feature(name, small, unit, more, work);
    }

    Feature without(Route route) {
        Set<Route> fewer = EnumSet.copyOf(routes);
        fewer.remove(route);
        return new Feature(name, small, unit, fewer, work);
    }
}
