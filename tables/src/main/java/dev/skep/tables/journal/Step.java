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

    /// @param id of the file, which tells it from others that have had its names; on an object store, its length
    /// @param staged whether the commit itself made the file, so that no reader knows it and nobody wants it back
    record Move(Location from, Location to, long id, boolean staged) implements Step {
        static Move of(FileStatus entry, Location to, boolean staged) {
            return new Move(entry.location(), to, identity(entry), staged);
        }

        private static long identity(FileStatus entry) {
            return entry.location().isObjectStore() ? entry.length() : entry.id();
        }

        @Override
        public void apply(FileSystem files) {
            files.rename(from, to);
        }

        @Override
        public void undo(FileSystem files) {
            FileStatus moved = files.status(to);
            boolean same = moved != null && identity(moved) == id;
            if (staged) {
                if (same) {
                    files.delete(to);
                }
                return;
            }
            if (to.isObjectStore()) {
                if (moved != null && same) {
                    bringBack(files, moved, from);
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

        /// A move that stopped half way has left each file in the old place, the new one, or both.
        private static void bringBack(FileSystem files, FileStatus moved, Location back) {
            if (moved.folder()) {
                files.makeFolders(back);
                files.list(moved.location()).forEach(entry -> bringBack(files, entry, back.child(entry.name())));
                files.deleteIfEmpty(moved.location());
            } else if (files.status(back) instanceof FileStatus original) {
                if (original.length() == moved.length()) {
                    files.delete(moved.location());
                }
            } else {
                files.makeFolders(back.parent());
                files.rename(moved.location(), back);
            }
        }
    }
}
