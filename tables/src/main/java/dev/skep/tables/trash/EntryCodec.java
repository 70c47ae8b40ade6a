package dev.skep.tables.trash;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.TypeParser;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableType;
import dev.skep.metastore.ViewText;
import dev.skep.tables.fs.Location;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Trash entries as bytes. They outlive upgrades, so the layout is spelled out here, and starts with its version.
public final class EntryCodec {
    private static final int VERSION = 1;

    private EntryCodec() {}

    public static byte[] encode(TrashEntry entry) {
        Output out = new Output();
        out.number(VERSION).text(entry.cause().name()).text(entry.user()).flag(entry.table() != null);
        if (entry.table() instanceof Table table) {
            write(table, out);
            out.number(entry.partitions().size());
            Storage previous = table.storage();
            for (Partition partition : entry.partitions()) {
                write(partition, previous, out);
                previous = partition.storage();
            }
        }
        out.list(
                entry.folders(),
                folder -> out.texts(folder.values())
                        .text(folder.location().toString())
                        .optional(folder.place() == null ? null : folder.place().toString())
                        .number(folder.bytes())
                        .list(
                                folder.written().entrySet(),
                                file -> out.text(file.getKey()).number(file.getValue())));
        return out.bytes.toByteArray();
    }

    static TrashEntry decode(byte[] bytes) {
        Input in = new Input(ByteBuffer.wrap(bytes));
        if (in.number() != VERSION) {
            throw new SkepException(
                    ErrorCode.BAD_FILE, "A newer version of Skep has used the trash", "Upgrade this one.");
        }
        TrashEntry.Cause cause = TrashEntry.Cause.valueOf(in.text());
        String user = in.text();
        Table table = in.flag() ? table(in) : null;
        List<Partition> partitions = new ArrayList<>();
        if (table != null) {
            for (long left = in.number(); left > 0; left--) {
                partitions.add(partition(
                        in,
                        partitions.isEmpty()
                                ? table.storage()
                                : partitions.getLast().storage()));
            }
        }
        return new TrashEntry(
                cause,
                user,
                table,
                partitions,
                in.list(() -> new TrashEntry.Folder(
                        in.texts(),
                        Location.parse(in.text()),
                        in.optional() instanceof String place ? Location.parse(place) : null,
                        in.number(),
                        in.map(in::number))));
    }

    private static void write(Table table, Output out) {
        out.number(table.id())
                .text(table.database())
                .text(table.name())
                .text(table.type().name());
        out.text(table.owner().name()).text(table.owner().kind().name()).number(table.createTime());
        write(table.storage(), out);
        write(table.partitionKeys(), out);
        out.map(table.parameters()).list(table.constraints(), constraint -> write(constraint, out));
        out.flag(table.view() != null);
        if (table.view() instanceof ViewText view) {
            out.text(view.original()).text(view.expanded());
        }
    }

    private static Table table(Input in) {
        return new Table(
                in.number(),
                in.text(),
                in.text(),
                TableType.valueOf(in.text()),
                false,
                new Owner(in.text(), Owner.Kind.valueOf(in.text())),
                in.number(),
                storage(in),
                columns(in),
                in.map(in::text),
                in.list(() -> constraint(in)),
                in.flag() ? new ViewText(in.text(), in.text()) : null);
    }

    /// Most partitions are stored as the one before them is.
    private static void write(Partition partition, Storage previous, Output out) {
        boolean alike = previous.withLocation(partition.location()).equals(partition.storage());
        out.texts(partition.values()).flag(alike);
        if (alike) {
            out.text(partition.location());
        } else {
            write(partition.storage(), out);
        }
        out.map(partition.parameters()).number(partition.createTime());
    }

    private static Partition partition(Input in, Storage previous) {
        return new Partition(
                in.texts(), in.flag() ? previous.withLocation(in.text()) : storage(in), in.map(in::text), in.number());
    }

    private static void write(Storage storage, Output out) {
        write(storage.columns(), out);
        StorageFormat format = storage.format();
        out.text(storage.location())
                .text(format.serde())
                .text(format.inputFormat())
                .text(format.outputFormat())
                .map(format.properties());
        Bucketing bucketing = storage.bucketing();
        out.texts(bucketing.columns())
                .list(bucketing.sortedBy(), sort -> out.text(sort.name()).flag(sort.ascending()))
                .number(bucketing.count());
        out.texts(storage.skew().columns())
                .list(storage.skew().values(), out::texts)
                .flag(storage.skew().storedAsDirectories())
                .list(
                        List.copyOf(storage.skew().locations().entrySet()),
                        entry -> out.texts(entry.getKey()).text(entry.getValue()));
    }

    private static Storage storage(Input in) {
        return new Storage(
                columns(in),
                in.text(),
                new StorageFormat(in.text(), in.text(), in.text(), in.map(in::text)),
                new Bucketing(
                        in.texts(), in.list(() -> new Bucketing.SortColumn(in.text(), in.flag())), (int) in.number()),
                new Skew(
                        in.texts(),
                        in.list(in::texts),
                        in.flag(),
                        in.list(() -> Map.entry(in.texts(), in.text())).stream()
                                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
    }

    private static void write(List<TableColumn> columns, Output out) {
        out.list(
                columns,
                column -> out.text(column.name())
                        .text(TypeParser.spell(column.type()))
                        .optional(column.comment()));
    }

    private static List<TableColumn> columns(Input in) {
        return in.list(() -> new TableColumn(in.text(), TypeParser.parse(in.text()), in.optional()));
    }

    private static void write(Constraint constraint, Output out) {
        out.text(constraint.name())
                .text(constraint.kind().name())
                .texts(constraint.columns())
                .optional(constraint.expression());
        out.flag(constraint.parent() != null);
        if (constraint.parent() instanceof Constraint.Parent parent) {
            out.text(parent.database()).text(parent.table()).texts(parent.columns());
        }
        out.flag(constraint.enabled()).flag(constraint.validated()).flag(constraint.relied());
    }

    private static Constraint constraint(Input in) {
        return new Constraint(
                in.text(),
                Constraint.Kind.valueOf(in.text()),
                in.texts(),
                in.optional(),
                in.flag() ? new Constraint.Parent(in.text(), in.text(), in.texts()) : null,
                in.flag(),
                in.flag(),
                in.flag());
    }

    private static final class Output {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        /// Seven bits to a byte, lowest first.
        Output number(long value) {
            long rest = value;
            for (; rest >>> 7 != 0; rest >>>= 7) {
                bytes.write((int) (rest & 0x7f) | 0x80);
            }
            bytes.write((int) rest);
            return this;
        }

        Output flag(boolean value) {
            return number(value ? 1 : 0);
        }

        Output text(String value) {
            byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
            number(encoded.length).bytes.writeBytes(encoded);
            return this;
        }

        Output optional(@Nullable String value) {
            return value == null ? flag(false) : flag(true).text(value);
        }

        <T> Output list(Collection<T> items, Consumer<T> writer) {
            number(items.size());
            items.forEach(writer);
            return this;
        }

        Output texts(List<String> values) {
            return list(values, this::text);
        }

        Output map(Map<String, String> values) {
            return list(values.entrySet(), entry -> text(entry.getKey()).text(entry.getValue()));
        }
    }

    private record Input(ByteBuffer bytes) {
        long number() {
            long value = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = bytes.get();
                value |= (next & 0x7fL) << shift;
                if (next >= 0) {
                    return value;
                }
            }
        }

        boolean flag() {
            return number() != 0;
        }

        String text() {
            byte[] encoded = new byte[(int) number()];
            bytes.get(encoded);
            return new String(encoded, StandardCharsets.UTF_8);
        }

        @Nullable
        String optional() {
            return flag() ? text() : null;
        }

        <T> List<T> list(Supplier<T> reader) {
            List<T> items = new ArrayList<>();
            for (long left = number(); left > 0; left--) {
                items.add(reader.get());
            }
            return items;
        }

        List<String> texts() {
            return list(this::text);
        }

        <T> Map<String, T> map(Supplier<T> reader) {
            Map<String, T> values = new LinkedHashMap<>();
            for (long left = number(); left > 0; left--) {
                values.put(text(), reader.get());
            }
            return values;
        }
    }
}
