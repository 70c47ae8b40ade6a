package dev.skep.tables.cache;

import dev.skep.core.Lists;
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
    private final List<Field> declared;
    private final ReadOptions options;
    private final int hash;

    /// @param declared as in a `ReadRequest`
    public Decoding(FileFormat format, List<Field> columns, List<Field> declared, ReadOptions options) {
        this.format = format;
        this.columns = List.copyOf(columns);
        this.declared = List.copyOf(declared);
        this.options = options;
        this.hash = Objects.hash(format, columns.size(), Lists.map(columns, Field::name));
    }

    public FileFormat format() {
        return format;
    }

    public List<Field> columns() {
        return columns;
    }

    public List<Field> declared() {
        return declared;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Decoding that
                        && hash == that.hash
                        && format.equals(that.format)
                        && columns.equals(that.columns)
                        && declared.equals(that.declared)
                        && options.equals(that.options));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
