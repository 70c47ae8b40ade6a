package dev.skep.tables.statistics;

import dev.skep.core.Lists;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.tables.scan.ScanFile;
import java.util.ArrayList;
import java.util.List;

/// The splits of a set of files as one statement finds them: all, or those of a spread of files if there are many
/// whose footers have not been read.
final class Survey {
    private static final int MOST_NEW_FOOTERS = 32;

    private final List<ScanFile> files;
    private final List<Piece> pieces = new ArrayList<>();
    private final boolean complete;

    /// One chunk of a split, by numbers that stay the same from one statement to the next.
    record Piece(int file, int split, int chunk) {}

    Survey(List<ScanFile> files) {
        this.files = files;
        this.complete = Lists.filter(files, file -> !file.hasFooter()).size() <= MOST_NEW_FOOTERS;
        int count = complete ? files.size() : MOST_NEW_FOOTERS;
        List<ScanFile> surveyed = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            surveyed.add(files.get(spread(i, count, files.size())));
        }
        ScanFile.fetchFooters(surveyed);
        for (int i = 0; i < count; i++) {
            int file = spread(i, count, files.size());
            for (int split = 0; split < files.get(file).splits().size(); split++) {
                if (files.get(file).rows(split) != 0) {
                    pieces.add(new Piece(file, split, 0));
                }
            }
        }
    }

    /// The `i`th of `count` positions spread evenly over `size`.
    private static int spread(int i, int count, int size) {
        return (int) ((long) i * size / count);
    }

    private static List<Piece> spread(List<Piece> pieces, int most) {
        int count = Math.min(most, pieces.size());
        List<Piece> chosen = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            chosen.add(pieces.get(spread(i, count, pieces.size())));
        }
        return chosen;
    }

    ScanFile file(Piece piece) {
        return files.get(piece.file);
    }

    /// The first chunk of each split.
    List<Piece> splits() {
        return pieces;
    }

    boolean isComplete() {
        return complete;
    }

    long rows(Piece piece) {
        return file(piece).rows(piece.split);
    }

    long bytes(Piece piece) {
        return file(piece).splits().get(piece.split).length();
    }

    /// The length of all files, against that of the files surveyed.
    double scale() {
        long all = 0;
        long surveyed = 0;
        int count = complete ? files.size() : MOST_NEW_FOOTERS;
        for (ScanFile file : files) {
            all += file.length();
        }
        for (int i = 0; i < count; i++) {
            surveyed += files.get(spread(i, count, files.size())).length();
        }
        return complete ? 1 : (double) all / surveyed;
    }

    /// Whether any chunk of `field` can be had without decoding.
    boolean isInMemory(int field) {
        for (Piece piece : pieces) {
            boolean stored = field < file(piece).decoding().columns().size();
            if (rows(piece) == Split.UNKNOWN_ROWS || (stored && file(piece).inMemory(piece.split, field) == null)) {
                return false;
            }
        }
        return complete;
    }

    /// The first chunks of up to `most` splits.
    List<Piece> firstChunks(int most) {
        return spread(pieces, most);
    }

    /// Up to `most` chunks from all over the files, whose rows must be known.
    List<Piece> anyChunks(int most) {
        List<Piece> chunks = new ArrayList<>();
        for (Piece piece : pieces) {
            for (int chunk = 0; chunk < Math.ceilDiv(rows(piece), SplitReader.CHUNK_ROWS); chunk++) {
                chunks.add(new Piece(piece.file, piece.split, chunk));
            }
        }
        return spread(chunks, most);
    }
}
