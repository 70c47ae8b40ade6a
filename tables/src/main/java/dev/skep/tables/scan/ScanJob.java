package dev.skep.tables.scan;

import java.util.List;
import java.util.Optional;

/// One pass over a set of files.
public interface ScanJob {
    /// In file order.
    List<Morsel> morsels();

    /// Closes files, and returns what the user should hear of fields that did not parse. Call it once no morsel is
    /// being read, also after a failure or an early stop.
    Optional<UnparsedNote> close();

    /// As [#close], and tells the user.
    void finish();
}
