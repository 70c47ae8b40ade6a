package dev.skep.formats.container;

import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import dev.skep.formats.Split;

/// The blocks of one split of a [SyncedFile].
public final class Stretch {
    private final FileCursor in;
    private final byte[] marker;
    private final long end;
    private boolean ended;
    private boolean synced;

    Stretch(InputFile file, Split split, byte[] marker, boolean first) {
        this.in = new FileCursor(file, split.offset());
        this.marker = marker;
        this.end = split.offset() + split.length();
        this.ended = !first && !in.find(marker, end);
    }

    public FileCursor cursor() {
        return in;
    }

    /// Passes over any marker at the cursor, and says whether a block of this split follows.
    public boolean hasBlock() {
        synced = false;
        while (!ended && in.isAt(marker)) {
            ended = in.position() >= end;
            synced = true;
            in.skip(marker.length);
        }
        return !ended && in.remaining() > 0;
    }

    /// [#hasBlock], where every block comes after a marker.
    public boolean hasMarkedBlock() {
        boolean found = hasBlock();
        if (found && !synced) {
            throw new Damage("the sync marker at byte " + in.position() + " is wrong");
        }
        return found;
    }

    /// Whether the last call that looked for a block found a marker.
    public boolean wasMarked() {
        return synced;
    }
}
