package dev.skep.plan;

import java.io.Serializable;

/// Where a write puts its rows. The `tables` module knows the rest.
public interface WriteTarget extends Serializable {
    /// How `EXPLAIN` names it.
    String describe();

    /// Stands for a target in a plan that is only explained: the rows are computed and go nowhere.
    record Nowhere(String describe) implements WriteTarget {}
}
