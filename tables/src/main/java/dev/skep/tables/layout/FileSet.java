package dev.skep.tables.layout;

import dev.skep.core.type.Field;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.plan.ScanSource;
import dev.skep.tables.fs.FileStatus;
import java.io.Serializable;
import java.util.List;

/// The files of a table, or of some of its partitions, at one moment.
///
/// @param folders one for each partition that was kept, or just one if the table has none
/// @param listedAt milliseconds since 1970
public record FileSet(Table table, List<Folder> folders, long listedAt) implements ScanSource {
    /// @param partitionValues as the metastore spells them
    /// @param files none is empty
    public record Folder(List<String> partitionValues, Storage storage, List<FileStatus> files)
            implements Serializable {}

    /// As [StoredTable#fields].
    public List<Field> fields() {
        return new StoredTable(table).fields();
    }

    public int fileCount() {
        int count = 0;
        for (Folder folder : folders) {
            count += folder.files().size();
        }
        return count;
    }

    public long bytes() {
        long bytes = 0;
        for (Folder folder : folders) {
            for (FileStatus file : folder.files()) {
                bytes += file.length();
            }
        }
        return bytes;
    }

    @Override
    public String describe() {
        String partitions = table.isPartitioned() ? counted(folders.size(), "partition") + ", " : "";
        return table.qualifiedName() + " (" + partitions + counted(fileCount(), "file") + ")";
    }

    private static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
