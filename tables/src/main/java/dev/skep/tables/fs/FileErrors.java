package dev.skep.tables.fs;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/// Puts the operating system's failures in the user's words.
public final class FileErrors {
    private FileErrors() {}

    /// Throws the first failure only after all items have had their turn, so that one store that is out of reach
    /// does not hold up work on the others.
    public static <T> void tryEach(List<T> items, Consumer<T> work) {
        SkepException first = null;
        for (T item : items) {
            try {
                work.accept(item);
            } catch (SkepException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /// @param action a verb, such as `read`
    public static SkepException of(String action, Object file, IOException failure) {
        String reason = switch (failure) {
            case NoSuchFileException _ -> "No such file or directory";
            case AccessDeniedException _ -> "Permission denied";
            case FileAlreadyExistsException _ -> "File exists";
            case NotDirectoryException _ -> "Not a directory";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        };
        return new SkepException(ErrorCode.FILE_SYSTEM, "Cannot " + action + " " + file + ": " + reason)
                .causedBy(failure);
    }
}
