package dev.skep.formats.orc;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `STORED AS ORC`.
public final class OrcFormat implements FileFormat {
    private static final Setting<Boolean> BY_POSITION = Setting.flag(
            "orc.force.positional.evolution", true, "Whether an ORC file's columns are found by position, not name.");
    private static final Setting<Long> POSITIONAL_LEVELS = Setting.number(
            "orc.force.positional.evolution.level", 1, "How many levels of nested ORC types are matched by position.");
    private static final Setting<Boolean> PROLEPTIC_BY_DEFAULT = Setting.flag(
            "orc.proleptic.gregorian.default",
            false,
            "Whether an ORC file that names no calendar is Gregorian before 1582, rather than Julian.");

    /// The settings that change how files are decoded. A table's property of the same name overrides each.
    public static final List<Setting<?>> SETTINGS = List.of(BY_POSITION, POSITIONAL_LEVELS, PROLEPTIC_BY_DEFAULT);

    record Decoding(boolean byPosition, int positionalLevels, boolean prolepticByDefault) {}

    private final Map<String, String> properties;
    private final Decoding decoding;

    public OrcFormat(Map<String, String> properties) {
        Settings settings = new Settings(properties);
        this.properties = settings.values();
        this.decoding = new Decoding(
                settings.get(BY_POSITION),
                Math.clamp(settings.get(POSITIONAL_LEVELS), 1, OrcType.MAX_DEPTH),
                settings.get(PROLEPTIC_BY_DEFAULT));
    }

    @Override
    public String name() {
        return "ORC";
    }

    @Override
    public DataFile open(InputFile file) {
        return file.length() == 0 ? new EmptyFile() : new OrcDataFile(file, decoding);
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
        return OrcWriter.create(out, columns, properties, environment);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OrcFormat format && decoding.equals(format.decoding);
    }

    @Override
    public int hashCode() {
        return decoding.hashCode();
    }

    /// Hive leaves a file of no bytes for a bucket without rows.
    private static final class EmptyFile implements DataFile {
        @Override
        public List<Split> splits() {
            return List.of();
        }

        @Override
        public SplitReader read(InputFile file, int split, ReadRequest request) {
            throw new IndexOutOfBoundsException(split);
        }

        @Override
        public long retainedBytes() {
            return 0;
        }
    }
}
