package dev.skep.formats.parquet;

import static dev.skep.formats.Damage.required;

import dev.skep.formats.Damage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/// A field of a file's schema.
///
/// @param definition the definition level from which on the field has a value
/// @param repetition how many repeated fields lie on the path to it, itself included
/// @param firstLeaf the number of the first column chunk at or below it
record SchemaNode(
        SchemaElement element,
        List<SchemaNode> children,
        int definition,
        int repetition,
        int firstLeaf,
        int leafCount) {
    private static final int DEEPEST = 500;

    /// The tree that a footer lists in depth-first order.
    static SchemaNode root(List<SchemaElement> elements) {
        return read(elements.iterator(), 0, 0, 0, 0);
    }

    /// Names match in any letter case.
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    String name() {
        return required(element.getName());
    }

    boolean isLeaf() {
        return children.isEmpty() && leafCount == 1;
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    /// A new map from [#key] to child. Of names that differ only in case, one in lower case wins.
    Map<String, SchemaNode> childrenByName() {
        Map<String, SchemaNode> byName = new HashMap<>();
        for (SchemaNode child : children) {
            String key = key(child.name());
            if (key.equals(child.name()) || !byName.containsKey(key)) {
                byName.put(key, child);
            }
        }
        return byName;
    }

    private static SchemaNode read(
            Iterator<SchemaElement> elements, int depth, int definition, int repetition, int firstLeaf) {
        Damage.unless(elements.hasNext(), "its schema is incomplete");
        Damage.unless(depth <= DEEPEST, "its schema is nested more than " + DEEPEST + " levels deep");
        SchemaElement element = elements.next();
        FieldRepetitionType kind = depth == 0 ? FieldRepetitionType.REQUIRED : element.getRepetition_type();
        int ownDefinition = definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1);
        int ownRepetition = repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0);
        List<SchemaNode> children = new ArrayList<>();
        int leaves = depth > 0 && element.getNum_children() <= 0 && element.isSetType() ? 1 : 0;
        for (int i = 0; i < element.getNum_children(); i++) {
            children.add(read(elements, depth + 1, ownDefinition, ownRepetition, firstLeaf + leaves));
            leaves += children.getLast().leafCount();
        }
        return new SchemaNode(element, List.copyOf(children), ownDefinition, ownRepetition, firstLeaf, leaves);
    }
}
