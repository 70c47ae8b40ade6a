package dev.skep.tables.journal;

import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.Location;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// The file in which a commit records its steps before it takes them.
///
/// It is a series of groups, each a length, a checksum and that many bytes of steps. A crash can tear only the last
/// group, none of whose steps has been taken.
///
/// @param id even, and greater than that of any earlier commit in these slots; its upper bits are the time
/// @param slots those that the commit locks
record Journal(long id, long slots) {
    private static final String SUFFIX = ".commit";
    private static final int DIGITS = 16;
    private static final int TIME_SHIFT = 20;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    /// Steps that were recorded together.
    ///
    /// @param start the position in the file
    record Group(long start, List<Step> steps) {}

    /// @param latest the greatest number among `slots`
    static Journal next(long slots, long latest) {
        // Commits that run at once share no slot, so their lowest slots keep their ids apart.
        long tick = Math.max(System.currentTimeMillis() << (TIME_SHIFT - 7), (latest >>> 7) + 1);
        return new Journal(tick << 7 | (long) Long.numberOfTrailingZeros(slots) << 1, slots);
    }

    /// Null if `name` is not a journal's.
    static @Nullable Journal named(String name) {
        if (name.length() != 2 * DIGITS + 1 + SUFFIX.length() || !name.endsWith(SUFFIX)) {
            return null;
        }
        return new Journal(
                HexFormat.fromHexDigitsToLong(name, 0, DIGITS),
                HexFormat.fromHexDigitsToLong(name, DIGITS + 1, 2 * DIGITS + 1));
    }

    /// How the metastore knows the commit with this id.
    static String mark(long id) {
        return HexFormat.of().toHexDigits(id);
    }

    String fileName() {
        return mark(id) + "-" + HexFormat.of().toHexDigits(slots) + SUFFIX;
    }

    /// Milliseconds since 1970.
    long time() {
        return id >>> TIME_SHIFT;
    }

    void append(Path folder, List<Step> steps) {
        Path path = folder.resolve(fileName());
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            byte[] bytes = encode(steps);
            ByteBuffer group = ByteBuffer.allocate(HEADER_BYTES + bytes.length);
            group.putInt(bytes.length).putInt(checksum(bytes)).put(bytes).flip();
            while (group.hasRemaining()) {
                file.write(group);
            }
            file.force(false);
        } catch (IOException e) {
            throw FileErrors.of("write", path, e);
        }
    }

    /// None if the journal is not in `folder`.
    List<Step> read(Path folder) {
        List<Step> steps = new ArrayList<>();
        groups(folder).forEach(group -> steps.addAll(group.steps));
        return steps;
    }

    /// Forgets `group` and all after it.
    void dropFrom(Path folder, Group group) {
        Path path = folder.resolve(fileName());
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            file.truncate(group.start).force(true);
        } catch (IOException e) {
            throw FileErrors.of("write", path, e);
        }
    }

    List<Group> groups(Path folder) {
        Path path = folder.resolve(fileName());
        List<Group> found = new ArrayList<>();
        try {
            ByteBuffer groups = ByteBuffer.wrap(Files.readAllBytes(path));
            while (groups.remaining() >= HEADER_BYTES) {
                int start = groups.position();
                int length = groups.getInt();
                int checksum = groups.getInt();
                byte[] bytes = new byte[Math.clamp(length, 0, groups.remaining())];
                groups.get(bytes);
                if (bytes.length != length || checksum(bytes) != checksum) {
                    break;
                }
                found.add(new Group(start, decode(bytes)));
            }
            return found;
        } catch (NoSuchFileException _) {
            return found;
        } catch (IOException e) {
            throw FileErrors.of("read", path, e);
        }
    }

    private static int checksum(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    private static byte[] encode(List<Step> steps) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Step step : steps) {
            switch (step) {
                case Step.MakeFolder(Location folder) -> {
                    out.write('F');
                    out.writeUTF(folder.toString());
                }
                case Step.MakeBin(Location folder, boolean purge) -> {
                    out.write('B');
                    out.writeUTF(folder.toString());
                    out.writeBoolean(purge);
                }
                case Step.Move(Location from, Location to, long file, boolean staged) -> {
                    out.write('M');
                    out.writeUTF(from.toString());
                    out.writeUTF(to.toString());
                    out.writeLong(file);
                    out.writeBoolean(staged);
                }
            }
        }
        return bytes.toByteArray();
    }

    private static List<Step> decode(byte[] bytes) throws IOException {
        List<Step> steps = new ArrayList<>();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        for (int kind = in.read(); kind >= 0; kind = in.read()) {
            Location location = Location.parse(in.readUTF());
            steps.add(
                    switch (kind) {
                        case 'F' -> new Step.MakeFolder(location);
                        case 'B' -> new Step.MakeBin(location, in.readBoolean());
                        case 'M' ->
                            new Step.Move(location, Location.parse(in.readUTF()), in.readLong(), in.readBoolean());
                        default -> throw new IOException("A newer version of Skep wrote it");
                    });
        }
        return steps;
    }
}
