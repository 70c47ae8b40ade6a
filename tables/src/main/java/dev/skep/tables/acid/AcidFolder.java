package dev.skep.tables.acid;

import dev.skep.core.Lists;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileTree;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The name of a folder that holds one write, or a compacted run of them.
///
/// @param first the lowest write id; 0 for a base, which stands for all writes up to `last`
/// @param statement tells apart the folders of one write, or is [#NO_STATEMENT]
/// @param compactor the transaction of Hive's that made it by compaction, or 0
public record AcidFolder(Kind kind, long first, long last, int statement, long compactor) implements Serializable {
    public static final int NO_STATEMENT = -1;

    /// Stands for the files that a table had before it became transactional.
    public static final AcidFolder ORIGINALS = new AcidFolder(Kind.BASE, 0, 0, 0, 0);

    /// The hidden file by which a folder states the version of its layout.
    public static final String VERSION_FILE = "_orc_acid_version";

    private static final int MOST_DIGITS = 18;

    /// How a folder's name starts.
    public enum Kind {
        BASE("base_"),
        DELTA("delta_"),
        DELETE_DELTA("delete_delta_");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    public static AcidFolder base(long writeId) {
        return new AcidFolder(Kind.BASE, 0, writeId, NO_STATEMENT, 0);
    }

    public static AcidFolder ofWrite(Kind kind, long writeId, int statement) {
        return new AcidFolder(kind, writeId, writeId, statement, 0);
    }

    public static @Nullable AcidFolder of(FileStatus entry) {
        return entry.folder() ? named(entry.name()) : null;
    }

    /// Whether a table that is not declared transactional should take `entry` for such a folder. Hive pads write ids
    /// to seven digits, and starts those of a converted table at 10,000,001. Both tell them from the dates in names
    /// like `delta_20240101_20240131`.
    public static boolean isEvident(FileTree files, FileStatus entry) {
        return of(entry) instanceof AcidFolder folder
                && ((isUnlikeADate(folder.last) && entry.name().equals(folder.name()))
                        || files.exists(entry.location().child(VERSION_FILE)));
    }

    private static boolean isUnlikeADate(long writeId) {
        return writeId < 1_000_000 || (writeId > 10_000_000 && writeId < 19_000_000);
    }

    static @Nullable AcidFolder named(String name) {
        for (Kind kind : Kind.values()) {
            if (name.startsWith(kind.prefix)) {
                return parse(
                        kind,
                        new ArrayList<>(
                                List.of(name.substring(kind.prefix.length()).split("_", -1))));
            }
        }
        return null;
    }

    private static @Nullable AcidFolder parse(Kind kind, List<String> parts) {
        long compactor =
                parts.getLast().startsWith("v") ? number(parts.removeLast().substring(1)) : 0;
        // Hive 2 gave this id to a base that it made of original files alone.
        List<Long> numbers = Lists.map(parts, part -> part.equals("-9223372036854775808") ? 0 : number(part));
        if (compactor < 0 || numbers.contains(-1L)) {
            return null;
        }
        if (kind == Kind.BASE) {
            return numbers.size() == 1 ? new AcidFolder(kind, 0, numbers.getFirst(), NO_STATEMENT, compactor) : null;
        }
        long statement = numbers.size() == 3 ? numbers.getLast() : NO_STATEMENT;
        boolean fits = (numbers.size() == 2 || numbers.size() == 3)
                && numbers.get(0) <= numbers.get(1)
                && statement <= BucketCodes.MOST;
        return fits ? new AcidFolder(kind, numbers.get(0), numbers.get(1), (int) statement, compactor) : null;
    }

    /// -1 unless `text` is all digits.
    static long number(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return -1;
            }
        }
        return text.isEmpty() || text.length() > MOST_DIGITS ? -1 : Long.parseLong(text);
    }

    public String name() {
        return kind.prefix
                + (kind == Kind.BASE ? "" : padded(first, 7) + "_")
                + padded(last, 7)
                + (statement == NO_STATEMENT ? "" : "_" + padded(statement, 4))
                + (compactor == 0 ? "" : "_v" + padded(compactor, 7));
    }

    static String padded(long number, int digits) {
        String text = Long.toString(number);
        return "0".repeat(Math.max(0, digits - text.length())) + text;
    }

    /// The highest write id in the names of `entries`, or 0.
    public static long highestWriteId(List<FileStatus> entries) {
        long highest = 0;
        for (FileStatus entry : entries) {
            if (of(entry) instanceof AcidFolder folder) {
                highest = Math.max(highest, folder.last);
            }
        }
        return highest;
    }
}
