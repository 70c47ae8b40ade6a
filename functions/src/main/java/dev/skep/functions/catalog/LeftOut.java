package dev.skep.functions.catalog;

import java.util.Optional;
import java.util.Set;

/// The names in Hive's `SHOW FUNCTIONS` that Skep does not have, and why.
public final class LeftOut {
    private static final Set<String> INTERNAL = Set.of(
            "assert_true_oom",
            "bucket_number",
            "cardinality_violation",
            "compute_bit_vector_fm",
            "compute_bit_vector_hll",
            "enforce_constraint",
            "exception_in_vertex_udaf",
            "exception_in_vertex_udf",
            "get_llap_splits",
            "get_splits",
            "get_sql_schema",
            "internal_interval",
            "ndv_compute_bit_vector",
            "noop",
            "noopstreaming",
            "noopwithmap",
            "noopwithmapstreaming",
            "sq_count_check",
            "validate_acid_sort_order",
            "windowingtablefunction");

    private LeftOut() {}

    /// What to tell someone who calls `name`, if it is one of them.
    public static Optional<String> reason(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "toarray", "tomap", "tostruct" ->
                        "It is Hive's own name for a cast. Write CAST(NULL AS type).";
                    case "surrogate_key" ->
                        "It needs the write ID of a transactional table. Use uuid(), or row_number() added to the largest key so far.";
                    case "matchpath" -> "Compare neighbouring rows with lag and lead.";
                    default ->
                        INTERNAL.contains(name)
                                ? "It is a part of Hive's own execution or tests."
                                : name.startsWith("ds_")
                                        ? "Skep has no DataSketches functions. Try approx_distinct or percentile_approx."
                                        : name.startsWith("st_") ? "Skep has no geospatial functions." : null;
                });
    }
}
