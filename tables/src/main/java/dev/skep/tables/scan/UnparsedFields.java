package dev.skep.tables.scan;

import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.Unparsed;
import dev.skep.metastore.Table;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Counts the fields of a scan that did not parse, for the one message that explains their NULLs. Thread-safe.
final class UnparsedFields {

    private long count;
    private @Nullable Finding first;

    private record Finding(ScanFile file, int split, Unparsed fields) {
        static final Comparator<Finding> FILE_ORDER = Comparator.<Finding>comparingInt(found -> found.file.ordinal)
                .thenComparingInt(Finding::split)
                .thenComparingLong(found -> found.fields.position())
                .thenComparingInt(found -> found.fields.field());
    }

    synchronized void add(ScanFile file, int split, Unparsed fields) {
        Finding found = new Finding(file, split, fields);
        count += fields.count();
        if (first == null || Finding.FILE_ORDER.compare(found, first) < 0) {
            first = found;
        }
    }

    synchronized Optional<UnparsedNote> note(Table table) {
        if (first == null) {
            return Optional.empty();
        }
        Unparsed fields = first.fields;
        Field column = first.file.decoding().columns().get(fields.field());
        String cause = fields.cause().replace(Unparsed.TABLE, table.qualifiedName());
        return Optional.of(new UnparsedNote(
                table.qualifiedName(),
                count,
                "The first is '" + fields.text() + "' for column " + column.name() + " (" + column.type() + "), in "
                        + place(first) + "." + (cause.isEmpty() ? "" : " " + cause)));
    }

    private static String place(Finding finding) {
        ScanFile file = finding.file;
        file.hold();
        try {
            return file.name() + ", " + file.cached().footer().locate(file, finding.fields.position());
        } catch (SkepException _) {
            // The query has its rows. That the file has gone since is no reason to fail it.
            return file.name();
        } finally {
            file.letGo();
        }
    }
}
