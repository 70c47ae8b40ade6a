package dev.skep.tables.acid;

import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.tables.fs.FileStatus;
import java.io.Serializable;
import java.util.List;

/// What a scan must know, beyond the files of rows, of a table or partition that has the transactional layout.
///
/// @param origins the folder of each file of rows
/// @param deletes the files of delete events
/// @param valid whose events count, where one file has those of several writes
public record AcidFiles(List<AcidFolder> origins, List<FileStatus> deletes, ValidWriteIds valid)
        implements Serializable {
    public boolean hidesRows() {
        return !deletes.isEmpty() || !valid.equals(ValidWriteIds.ALL);
    }
}
