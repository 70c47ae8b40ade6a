package dev.skep.tables.journal;

import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;

/// One thing that a commit does to files. Undoing it is harmless if it was never done, or has been undone.
public sealed interface Step {
    void apply(FileSystem files);

    void undo(FileSystem files);

    /// Makes a folder whose parent exists.
    record MakeFolder(Location folder) implements Step {
        @Override
        public void apply(FileSystem files) {
            files.makeFolders(folder);
        }

        @Override
        public void undo(FileSystem files) {
            files.deleteIfEmpty(folder);
        }
    }

    /// Makes a folder that takes what the commit removes.
    ///
    /// @param purge whether it is deleted as soon as the commit has taken effect
    record MakeBin(Location folder, boolean purge) implements Step {
        @Override
        public void apply(FileSystem files) {
            files.makeFolders(folder);
        }

        @Override
        public void undo(FileSystem files) {
            files.deleteIfEmpty(folder);
        }
    }

    /// @param id of the file, which tells it from others that have had its names
    /// @param staged whether the commit itself made the file, so that no reader knows it and nobody wants it back
    record Move(Location from, Location to, long id, boolean staged) implements Step {
        @Override
        public void apply(FileSystem files) {
            files.rename(from, to);
        }

        @Override
        public void undo(FileSystem files) {
            FileStatus moved = files.status(to);
            boolean same = moved != null && moved.id() == id;
            if (staged) {
                if (same) {
                    files.delete(to);
                }
                return;
            }
            // A relative link leads nowhere once it is moved, and not every system keeps a folder's id.
            boolean arrived = same || (moved == null ? files.isLink(to) : moved.folder());
            if (arrived && !files.exists(from)) {
                files.makeFolders(from.parent());
                files.rename(to, from);
            }
        }
    }
}
