package dev.skep.plan;

import java.io.Serializable;

/// What a scan reads. The `tables` module knows the rest.
public interface ScanSource extends Serializable {
    /// How `EXPLAIN` names it.
    String describe();
}
