package dev.skep.formats.parquet;

import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.formats.Damage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts a field's vector together from its leaves, whose levels say where structs and lists start and are NULL
/// (Melnik and others, "Dremel").
sealed interface FieldReader {
    /// Moves every leaf on by `rows` rows.
    void advance(int rows);

    /// The values that the last [#advance] passed, which must fill `slots` slots.
    Vector vector(int slots);

    /// A leaf at or below this field that [#advance] moves.
    @Nullable
    LeafReader leaf();

    default Vector readColumn(int rows) {
        advance(rows);
        return vector(rows);
    }

    private static void checkShape(boolean agrees) {
        Damage.unless(agrees, "the members of a nested value disagree about its shape");
    }

    /// @param extra whether the leaf is read only for its levels
    record Guide(LeafReader leaf, boolean extra) {
        void advance(int rows) {
            leaf.keepLevels();
            if (extra) {
                leaf.advance(rows);
            }
        }
    }

    /// A field that the file lacks.
    record Missing(Type type) implements FieldReader {
        @Override
        public void advance(int rows) {}

        @Override
        public Vector vector(int slots) {
            return new ConstantVector(slots, Values.vectorOf(type, null));
        }

        @Override
        public @Nullable LeafReader leaf() {
            return null;
        }
    }

    record Leaf(LeafReader leaf) implements FieldReader {
        @Override
        public void advance(int rows) {
            leaf.advance(rows);
        }

        @Override
        public Vector vector(int slots) {
            Vector values = leaf.values();
            checkShape(values.size() == slots);
            return values;
        }
    }

    /// @param definition the level from which on the struct is not NULL
    record Structs(Slot slot, int definition, List<FieldReader> fields, Guide guide) implements FieldReader {
        @Override
        public void advance(int rows) {
            guide.advance(rows);
            for (FieldReader field : fields) {
                field.advance(rows);
            }
        }

        @Override
        public Vector vector(int slots) {
            boolean[] nulls = leaf().levels().hasOnlyValues() ? null : nulls(slots);
            List<FlatVector> members = new ArrayList<>();
            for (FieldReader field : fields) {
                members.add(field.vector(slots).flatten(Scratch.HEAP));
            }
            return new StructVector(slots, members, nulls);
        }

        private boolean @Nullable [] nulls(int slots) {
            Levels levels = leaf().levels();
            boolean[] nulls = null;
            int found = 0;
            for (int i = 0; i < levels.count(); i++) {
                if (slot.startsAt(levels.definition(i), levels.repetition(i))) {
                    if (levels.definition(i) < definition) {
                        nulls = nulls == null ? new boolean[slots] : nulls;
                        nulls[found] = true;
                    }
                    found++;
                }
            }
            checkShape(found == slots);
            return nulls;
        }

        @Override
        public LeafReader leaf() {
            return guide.leaf();
        }
    }

    /// Arrays or maps.
    ///
    /// @param definition the level from which on the list is not NULL
    record Lists(Slot slot, int definition, Slot elementSlot, FieldReader elements, Guide guide, boolean isMap)
            implements FieldReader {
        @Override
        public void advance(int rows) {
            guide.advance(rows);
            elements.advance(rows);
        }

        @Override
        public Vector vector(int slots) {
            Levels levels = leaf().levels();
            ArrayVector lists =
                    levels.hasOnlyValues() && levels.repeatsOnce() ? full(levels, slots) : general(levels, slots);
            return isMap ? RepeatedKeys.resolve(lists) : lists;
        }

        /// Each entry is an element, and each row a list.
        private ArrayVector full(Levels levels, int slots) {
            int[] starts = new int[slots + 1];
            int found = 0;
            for (int i = 0; i < levels.count(); i++) {
                starts[found] = i;
                found += levels.repetition(i) == 0 ? 1 : 0;
            }
            checkShape(found == slots);
            starts[slots] = levels.count();
            FlatVector values = elements.vector(levels.count()).flatten(Scratch.HEAP);
            return new ArrayVector(slots, values, starts, Arrays.copyOfRange(starts, 1, slots + 1), null);
        }

        private ArrayVector general(Levels levels, int slots) {
            int[] starts = new int[slots];
            int[] ends = new int[slots];
            boolean[] nulls = null;
            int found = 0;
            int elementCount = 0;
            for (int i = 0; i < levels.count(); i++) {
                if (slot.startsAt(levels.definition(i), levels.repetition(i))) {
                    if (levels.definition(i) < definition) {
                        nulls = nulls == null ? new boolean[slots] : nulls;
                        nulls[found] = true;
                    }
                    starts[found] = elementCount;
                    ends[found++] = elementCount;
                }
                if (elementSlot.startsAt(levels.definition(i), levels.repetition(i))) {
                    ends[found - 1] = ++elementCount;
                }
            }
            checkShape(found == slots);
            return new ArrayVector(slots, elements.vector(elementCount).flatten(Scratch.HEAP), starts, ends, nulls);
        }

        @Override
        public LeafReader leaf() {
            return guide.leaf();
        }
    }
}
