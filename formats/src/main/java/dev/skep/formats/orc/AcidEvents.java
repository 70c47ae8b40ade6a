package dev.skep.formats.orc;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import java.util.List;

/// The wrapping that Hive gives each row in the ORC files of a transactional table: what was done, to which row, and
/// by which write. A row's id is its `originalTransaction`, `bucket` and `rowId`.
public final class AcidEvents {
    public static final int OPERATION = 0;
    public static final int WRITE_ID = 1;
    public static final int BUCKET = 2;
    public static final int ROW_NUMBER = 3;
    public static final int CURRENT_WRITE_ID = 4;
    public static final int ROW = 5;

    /// Values of [#OPERATION]. Since Hive 3 an update is one of each.
    public static final long INSERT = 0;
    public static final long DELETE = 2;

    /// The version of this layout, as files and folders state it.
    public static final String VERSION = "2";

    static final List<String> NAMES =
            List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

    private AcidEvents() {}

    public static List<Field> columns(List<Field> row) {
        return List.of(
                new Field(NAMES.get(OPERATION), PrimitiveType.INT),
                new Field(NAMES.get(WRITE_ID), PrimitiveType.BIGINT),
                new Field(NAMES.get(BUCKET), PrimitiveType.INT),
                new Field(NAMES.get(ROW_NUMBER), PrimitiveType.BIGINT),
                new Field(NAMES.get(CURRENT_WRITE_ID), PrimitiveType.BIGINT),
                new Field(NAMES.get(ROW), new StructType(row)));
    }

    /// Whether `file` holds events, rather than bare rows.
    public static boolean areIn(DataFile file) {
        return file instanceof OrcDataFile orc && orc.holdsEvents();
    }

    /// Refuses a file whose events `request` would take for rows, even if only to count them.
    public static void checkWrapping(DataFile footer, InputFile file, ReadRequest request) {
        if (footer instanceof OrcDataFile orc) {
            orc.checkWrapping(file, request);
        }
    }
}
