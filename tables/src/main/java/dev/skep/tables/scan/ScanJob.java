package dev.skep.tables.scan;

import java.util.List;

/// One pass over a set of files.
public interface ScanJob {
    /// In file order.
    List<Morsel> morsels();

    /// Closes files and tells the user of fields that did not parse. Call it once no morsel is being read, also after
    /// a failure or an early stop.
    void finish();
}
