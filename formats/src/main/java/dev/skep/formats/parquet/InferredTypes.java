package dev.skep.formats.parquet;

import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.formats.Damage;
import dev.skep.formats.ReadOptions;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/// The types that a table would give a file's fields.
///
/// @param bytes the type of bytes that the file does not mark as text
record InferredTypes(Provenance provenance, ReadOptions options, Type bytes) {
    List<Field> members(SchemaNode group) {
        return Lists.map(group.children(), node -> new Field(SchemaNode.key(node.name()), field(node)));
    }

    private Type field(SchemaNode node) {
        return node.isRepeated() ? new ArrayType(occurrence(node)) : occurrence(node);
    }

    private Type occurrence(SchemaNode node) {
        if (node.isLeaf()) {
            return leaf(node.element());
        }
        if (!ReaderPlanner.isAnnotatedCollection(node)) {
            return new StructType(members(node));
        }
        Damage.unless(node.children().size() == 1, "the list or map " + node.name() + " is malformed");
        SchemaNode repeated = node.children().getFirst();
        List<SchemaNode> inside = repeated.children();
        SchemaElement element = node.element();
        if (element.getConverted_type() == ConvertedType.MAP
                || (element.getLogicalType() != null && element.getLogicalType().isSetMAP())) {
            Damage.unless(inside.size() == 2, "the map " + node.name() + " lacks keys or values");
            return new MapType(field(inside.getFirst()), field(inside.getLast()));
        }
        // The format's rules for lists of two levels, where the repeated field is itself the element.
        boolean twoLevels = inside.size() != 1
                || inside.getFirst().isRepeated()
                || repeated.name().equals("array")
                || repeated.name().equals(node.name() + "_tuple");
        return new ArrayType(twoLevels ? occurrence(repeated) : field(inside.getFirst()));
    }

    private Type leaf(SchemaElement leaf) {
        Type type = Meaning.of(leaf, PrimitiveType.STRING, provenance, options).type();
        LogicalType logical = leaf.getLogicalType();
        boolean marked = logical == null ? leaf.isSetConverted_type() : !logical.isSetBSON();
        return type == PrimitiveType.STRING && !marked ? bytes : type;
    }
}
