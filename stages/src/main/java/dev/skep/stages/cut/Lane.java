package dev.skep.stages.cut;

import java.util.Map;

/// A task to be.
///
/// @param feeds by the id of a leaf's `Input`
/// @param writer its number among the lanes that write the same target
public record Lane(Map<Integer, Feed> feeds, int writer) {
    static final Lane EMPTY = new Lane(Map.of(), 0);

    Lane with(int input, Feed feed) {
        return new Lane(Piece.merged(feeds, Map.of(input, feed)), writer);
    }
}
