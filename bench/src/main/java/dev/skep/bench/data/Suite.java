package dev.skep.bench.data;

import java.util.List;

/// Tables that can be generated at any scale, and queries over them.
public interface Suite {
    String name();

    List<GeneratedTable> tables();

    /// The queries of one round, counted from 0. Every round has the same names in the same order.
    List<BenchQuery> queries(double scale, int round);
}
