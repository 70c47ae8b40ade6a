package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A stage to be. Its rows are those of its pieces' lanes, one after another.
///
/// @param pieces several for a union. All have the same outputs
/// @param like a node of the uncut plan, whose estimate stands for the rows
public record Fragment(List<Piece> pieces, Plan like) {
    Fragment(Piece piece, Plan like) {
        this(List.of(piece), like);
    }

    public int lanes() {
        return pieces.stream().mapToInt(piece -> piece.lanes().size()).sum();
    }

    /// Whether one task sees all rows.
    boolean isSingle() {
        return lanes() == 1;
    }

    public List<Symbol> outputs() {
        return pieces.getFirst().plan().outputs();
    }

    /// The outputs whose keys filter its leaves.
    public List<Output> keySources() {
        return pieces.stream()
                .flatMap(piece -> piece.filters().values().stream())
                .flatMap(List::stream)
                .map(demand -> demand.source().output())
                .toList();
    }

    /// The outputs that its tasks read in full.
    public List<Output> broadcasts() {
        return Lists.concat(
                pieces.stream()
                        .flatMap(piece -> piece.whole().values().stream())
                        .toList(),
                keySources());
    }

    @Nullable
    Hashed hashed() {
        return pieces.size() == 1 ? pieces.getFirst().hashed() : null;
    }

    /// Whether rows that agree in `columns` are in one task.
    boolean keepsTogether(List<Symbol> columns) {
        return isSingle() || (hashed() instanceof Hashed hashed && hashed.keepsTogether(columns));
    }

    Fragment map(UnaryOperator<Piece> change) {
        return new Fragment(Lists.map(pieces, change), like);
    }

    Fragment unhashed() {
        return map(piece -> piece.withHashed(null));
    }

    Fragment firstLanes(int count) {
        List<Piece> kept = new ArrayList<>();
        int left = count;
        for (int i = 0; i < pieces.size() && left > 0; i++) {
            List<Lane> lanes = pieces.get(i).lanes();
            kept.add(pieces.get(i).withLanes(lanes.subList(0, Math.min(left, lanes.size()))));
            left -= lanes.size();
        }
        return new Fragment(kept, like);
    }
}
