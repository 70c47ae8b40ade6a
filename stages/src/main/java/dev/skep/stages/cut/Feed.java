package dev.skep.stages.cut;

import dev.skep.tables.layout.FileSet;
import java.util.List;

/// What one task reads at one leaf.
public sealed interface Feed {
    /// @param bytes the length of the portions
    /// @param forDriver whether they are so small a part of the statement that the driver may read them
    record Files(FileSet files, long bytes, List<String> hosts, int affinity, boolean forDriver) implements Feed {}

    record Rows(Output output, List<Output.Cells> cells) implements Feed {}
}
