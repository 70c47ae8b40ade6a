package dev.skep.formats;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/// One way of keeping rows in files, set up with a table's properties. Immutable.
///
/// Formats that decode alike are `equals`, whatever other properties their tables have, so one can be part of a
/// cache's key.
public interface FileFormat {
    /// The word that follows `STORED AS`.
    String name();

    /// Reads what the file says about itself. An empty file has no splits.
    DataFile open(InputFile file);

    /// Whether a look at the file's ends finds nothing against its being of this format.
    default boolean accepts(InputFile file) {
        return file.length() == 0 || Formats.sniff(file).equals(Optional.of(name()));
    }

    /// Whether a request may want the index just past its columns: a BIGINT of each row's byte offset in the file.
    default boolean knowsRowOffsets() {
        return false;
    }

    /// Starts a file. The writer closes `out`.
    BatchWriter create(OutputStream out, List<Field> columns, Environment environment);

    /// What the name of a file from [#create] must end with, such as `.gz`.
    default String extension(Environment environment) {
        return "";
    }
}
