package dev.skep.formats.orc;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.DataFile;
import dev.skep.formats.EmptyFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.orc.write.OrcWriter;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `STORED AS ORC`.
public final class OrcFormat implements FileFormat {
    private final Map<String, String> properties;
    private final Settings decoding;

    private final boolean transactional;

    public OrcFormat(Map<String, String> properties) {
        this(properties, false);
    }

    private OrcFormat(Map<String, String> properties, boolean transactional) {
        this.transactional = transactional;
        this.properties = Map.copyOf(properties);
        this.decoding = OrcOptions.among(properties);
    }

    /// This format, reading the rows inside [AcidEvents] where a file has those. Deletes are the caller's to apply.
    public OrcFormat unwrappingEvents() {
        return new OrcFormat(properties, true);
    }

    /// Starts a file whose batches have the [AcidEvents#columns] around `row`, in ascending order of their ids.
    public BatchWriter createForEvents(OutputStream out, List<Field> row, Environment environment) {
        return OrcWriter.forEvents(out, row, properties, environment);
    }

    @Override
    public String name() {
        return "ORC";
    }

    @Override
    public DataFile open(InputFile file) {
        return file.length() == 0 ? EmptyFile.INSTANCE : new OrcDataFile(file, decoding, transactional);
    }

    @Override
    public boolean accepts(InputFile file) {
        try {
            return file.length() == 0
                    || (Tail.hasMagic(file) && Tail.readPostScript(file).getFooterLength() < file.length());
        } catch (SkepException e) {
            if (e.code() != ErrorCode.BAD_FILE) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        return OrcWriter.forRows(out, columns, properties, environment);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OrcFormat format
                && decoding.equals(format.decoding)
                && transactional == format.transactional;
    }

    @Override
    public int hashCode() {
        return decoding.hashCode();
    }
}
