package dev.skep.tables.cache;

import dev.skep.core.type.Field;
import dev.skep.formats.FileFormat;
import dev.skep.formats.ReadOptions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// All that decides, besides a file's bytes, what values it reads as.
public final class Decoding {
    private final FileFormat format;
    private final List<Field> columns;
    private final ReadOptions options;
    private final int hash;

    public Decoding(FileFormat format, List<Field> columns, ReadOptions options) {
        this.format = format;
        this.columns = List.copyOf(columns);
        this.options = options;
        this.hash = Objects.hash(format, columns.size());
    }

    public FileFormat format() {
        return format;
    }

    public List<Field> columns() {
        return columns;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Decoding that
                        && hash == that.hash
                        && format.equals(that.format)
                        && columns.equals(that.columns)
                        && options.equals(that.options));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
