package dev.skep.tables.layout;

import static dev.skep.core.text.Plurals.counted;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.Split;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.plan.ScanSource;
import dev.skep.tables.acid.AcidFiles;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The files of a table, or of some of its partitions, at one moment.
///
/// @param folders one for each partition that was kept, or just one if the table has none
/// @param listedAt milliseconds since 1970
/// @param narrowed by field, the types of structs that are read without some of their members
/// @param portions if not null, a scan reads only these files, and of each the splits whose middle is in a range
public record FileSet(
        Table table,
        List<Folder> folders,
        long listedAt,
        Map<Integer, Type> narrowed,
        @Nullable Map<Location, List<LongRange>> portions)
        implements ScanSource {
    public FileSet(Table table, List<Folder> folders, long listedAt) {
        this(table, folders, listedAt, Map.of(), null);
    }

    public boolean includes(FileStatus file) {
        return portions == null || portions.containsKey(file.location());
    }

    public boolean includes(FileStatus file, Split split) {
        if (portions == null) {
            return true;
        }
        long middle = Math.clamp(split.offset() + split.length() / 2, 0, Math.max(0, file.length() - 1));
        return Lists.any(
                portions.getOrDefault(file.location(), List.of()),
                range -> range.min() <= middle && middle <= range.max());
    }

    /// @param partitionValues as the metastore spells them
    /// @param files none is empty
    /// @param acid null unless the folder has the layout of a transactional table
    public record Folder(
            List<String> partitionValues,
            Storage storage,
            List<FileStatus> files,
            @Nullable AcidFiles acid) implements Serializable {
        public Folder(List<String> partitionValues, Storage storage, List<FileStatus> files) {
            this(partitionValues, storage, files, null);
        }
    }

    /// As [StoredTable#fields], with the narrowed types.
    public List<Field> fields() {
        List<Field> fields = new ArrayList<>(new StoredTable(table).fields());
        narrowed.forEach(
                (field, type) -> fields.set(field, new Field(fields.get(field).name(), type)));
        return fields;
    }

    /// Whether all the files store each member of a struct by itself, so that they allow [#narrowing].
    public boolean keepsMembersApart() {
        Set<StorageFormat> formats =
                new HashSet<>(Lists.map(folders, folder -> folder.storage().format()));
        return Lists.all(List.copyOf(formats), TableFormats::keepsMembersApart);
    }

    /// The files of the partition whose values are spelled like these.
    public FileSet only(List<String> values) {
        return new FileSet(
                table,
                Lists.filter(folders, folder -> folder.partitionValues().equals(values)),
                listedAt,
                narrowed,
                portions);
    }

    public FileSet narrowing(Map<Integer, Type> types) {
        return new FileSet(table, folders, listedAt, Map.copyOf(types), portions);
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
        StringBuilder text =
                new StringBuilder(table.qualifiedName() + " (" + partitions + counted(fileCount(), "file"));
        new TreeMap<>(narrowed)
                .forEach((field, type) -> text.append(", only ")
                        .append(type)
                        .append(" of ")
                        .append(table.columns().get(field).name()));
        return text.append(')').toString();
    }
}
