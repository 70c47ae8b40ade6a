package dev.skep.formats.container;

import dev.skep.formats.Damage;
import dev.skep.formats.DataFile;
import dev.skep.formats.EmptyFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.InputFile;

/// A format whose files are [SyncedFile]s.
public interface SyncedFormat extends FileFormat {
    /// @param in at the start of a file that has this format's signature
    DataFile readHeader(InputFile file, FileCursor in);

    @Override
    default DataFile open(InputFile file) {
        if (file.length() == 0) {
            return EmptyFile.INSTANCE;
        }
        if (!accepts(file)) {
            throw file.damaged(Formats.sniff(file)
                    .map(actual -> "its format is " + actual + ", not " + name())
                    .orElse("it does not start as files of the format " + name() + " do"));
        }
        try {
            return readHeader(file, new FileCursor(file, 0));
        } catch (Damage e) {
            throw file.damaged(e);
        }
    }

    @Override
    default boolean knowsRowOffsets() {
        return true;
    }
}
