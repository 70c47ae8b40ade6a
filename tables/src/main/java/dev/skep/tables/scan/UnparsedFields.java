package dev.skep.tables.scan;

import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.Unparsed;
import dev.skep.metastore.Table;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/// Counts the fields of a scan that did not parse, for the one message that explains their NULLs. Thread-safe.
final class UnparsedFields {
    /// The tables that each running statement has been told about, as it may scan one twice.
    private static final Map<StatementContext, Set<String>> TOLD = new WeakHashMap<>();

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

    synchronized void tell(Table table, StatementContext context) {
        if (first == null || !isNews(table, context)) {
            return;
        }
        Unparsed fields = first.fields;
        Field column = first.file.decoding().columns().get(fields.field());
        String cause = fields.cause().replace(Unparsed.TABLE, table.qualifiedName());
        context.tell("Warning: " + count + (count == 1 ? " field of " : " fields of ") + table.qualifiedName()
                + " did not parse and became NULL. The first is '" + fields.text() + "' for column " + column.name()
                + " ("
                + column.type() + "), in " + place(first) + "." + (cause.isEmpty() ? "" : " " + cause));
    }

    private static boolean isNews(Table table, StatementContext context) {
        synchronized (TOLD) {
            return TOLD.computeIfAbsent(context, _ -> new HashSet<>()).add(table.qualifiedName());
        }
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
