package dev.skep.tables.layout;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;

/// The columns that every stored table has, though `*` leaves them out.
public enum VirtualColumn {
    INPUT_FILE_NAME("input__file__name", PrimitiveType.STRING),
    BLOCK_OFFSET("block__offset__inside__file", PrimitiveType.BIGINT);

    private final String columnName;
    private final PrimitiveType type;

    VirtualColumn(String columnName, PrimitiveType type) {
        this.columnName = columnName;
        this.type = type;
    }

    public Field field() {
        return new Field(columnName, type);
    }
}
