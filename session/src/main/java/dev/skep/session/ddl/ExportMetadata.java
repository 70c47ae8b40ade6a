package dev.skep.session.ddl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.core.Lists;
import dev.skep.core.type.TypeParser;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The `_metadata` file of an export, as Hive writes it: JSON that holds the metastore's Thrift structs, each in
/// Thrift's JSON protocol. There a struct is `{"field number": {"type": value}}`, and a list or map starts with its
/// types and its size.
record ExportMetadata(Table table, List<Partition> partitions) {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    byte[] toBytes() {
        ObjectNode root = JSON.objectNode()
                .put("version", "0.2")
                .put("table", encodeTable().toString());
        ArrayNode list = root.putArray("partitions");
        partitions.forEach(partition -> list.add(encode(partition).toString()));
        return root.toString().getBytes(StandardCharsets.UTF_8);
    }

    /// @throws IOException if it is not such a file
    static ExportMetadata parse(byte[] bytes) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        JsonNode root = mapper.readTree(bytes);
        JsonNode table = mapper.readTree(root.path("table").asText());
        if (!field(table, 1).isTextual() || !field(table, 7).isObject()) {
            throw new IOException("it describes no table");
        }
        Table decoded = Table.of(
                        field(table, 2).asText(),
                        field(table, 1).asText(),
                        Owner.user(field(table, 3).asText()),
                        storage(field(table, 7)))
                .withPartitionKeys(columns(field(table, 8)))
                .withParameters(map(field(table, 9)));
        List<Partition> partitions = new ArrayList<>();
        for (JsonNode text : root.path("partitions")) {
            JsonNode partition = mapper.readTree(text.asText());
            List<String> values = texts(field(partition, 1));
            if (values.isEmpty() || values.size() != decoded.partitionKeys().size()) {
                throw new IOException("the partition " + values + " does not fit its table");
            }
            partitions.add(new Partition(
                    values, storage(field(partition, 6)), map(field(partition, 7)), decoded.createTime()));
        }
        return new ExportMetadata(decoded, partitions);
    }

    private ObjectNode encodeTable() {
        return new Struct()
                .text(1, table.name())
                .text(2, table.database())
                .text(3, table.owner().name())
                .number(4, table.createTime())
                .struct(7, encode(table.storage()))
                .structs(8, Lists.map(table.partitionKeys(), ExportMetadata::encode))
                .map(9, table.parameters())
                .text(12, table.type().name())
                .fields;
    }

    private ObjectNode encode(Partition partition) {
        return new Struct()
                .texts(1, partition.values())
                .text(2, table.database())
                .text(3, table.name())
                .number(4, partition.createTime())
                .struct(6, encode(partition.storage()))
                .map(7, partition.parameters())
                .fields;
    }

    private static Struct encode(Storage storage) {
        StorageFormat format = storage.format();
        Bucketing buckets = storage.bucketing();
        return new Struct()
                .structs(1, Lists.map(storage.columns(), ExportMetadata::encode))
                .text(2, storage.location())
                .text(3, format.inputFormat())
                .text(4, format.outputFormat())
                .number(6, buckets.count())
                .struct(7, new Struct().text(2, format.serde()).map(3, format.properties()))
                .texts(8, buckets.columns())
                .structs(
                        9,
                        Lists.map(
                                buckets.sortedBy(),
                                sort -> new Struct().text(1, sort.name()).number(2, sort.ascending() ? 1 : 0)))
                .map(10, Map.of());
    }

    private static Struct encode(TableColumn column) {
        Struct struct = new Struct().text(1, column.name()).text(2, TypeParser.spell(column.type()));
        return column.comment() == null ? struct : struct.text(3, column.comment());
    }

    private static Storage storage(JsonNode struct) {
        JsonNode serde = field(struct, 7);
        List<Bucketing.SortColumn> order = Lists.map(
                items(field(struct, 9)),
                sort -> new Bucketing.SortColumn(
                        field(sort, 1).asText(), field(sort, 2).asInt() == 1));
        return new Storage(
                columns(field(struct, 1)),
                field(struct, 2).asText(),
                new StorageFormat(
                        field(serde, 2).asText(),
                        field(struct, 3).asText(),
                        field(struct, 4).asText(),
                        map(field(serde, 3))),
                new Bucketing(texts(field(struct, 8)), order, field(struct, 6).asInt(-1)),
                Skew.NONE);
    }

    private static List<TableColumn> columns(JsonNode list) {
        return Lists.map(
                items(list),
                column -> new TableColumn(
                        Names.column(field(column, 1).asText(), null),
                        TypeParser.parse(field(column, 2).asText()),
                        field(column, 3).textValue()));
    }

    /// A missing node if the struct lacks the field.
    private static JsonNode field(JsonNode struct, int number) {
        JsonNode typed = struct.path(Integer.toString(number));
        return typed.isEmpty() ? JSON.missingNode() : typed.elements().next();
    }

    private static List<JsonNode> items(JsonNode list) {
        return list.valueStream().skip(2).toList();
    }

    private static List<String> texts(JsonNode list) {
        return Lists.map(items(list), JsonNode::asText);
    }

    private static Map<String, String> map(JsonNode map) {
        Map<String, String> entries = new TreeMap<>();
        map.path(3).forEachEntry((key, value) -> entries.put(key, value.asText()));
        return entries;
    }

    /// A Thrift struct that is being written.
    private static final class Struct {
        private final ObjectNode fields = JSON.objectNode();

        Struct text(int number, String value) {
            return put(number, "str", JSON.textNode(value));
        }

        Struct number(int number, long value) {
            return put(number, "i32", JSON.numberNode(value));
        }

        Struct struct(int number, Struct value) {
            return put(number, "rec", value.fields);
        }

        Struct texts(int number, List<String> values) {
            return put(
                    number,
                    "lst",
                    JSON.arrayNode().add("str").add(values.size()).addAll(Lists.map(values, JSON::textNode)));
        }

        Struct structs(int number, List<Struct> values) {
            return put(
                    number,
                    "lst",
                    JSON.arrayNode().add("rec").add(values.size()).addAll(Lists.map(values, value -> value.fields)));
        }

        Struct map(int number, Map<String, String> entries) {
            ArrayNode map = JSON.arrayNode().add("str").add("str").add(entries.size());
            entries.forEach(map.addObject()::put);
            return put(number, "map", map);
        }

        private Struct put(int number, String type, JsonNode value) {
            fields.putObject(Integer.toString(number)).set(type, value);
            return this;
        }
    }
}
