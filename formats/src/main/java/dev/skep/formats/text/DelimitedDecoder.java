package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.Unparsed;
import dev.skep.formats.serde.Serde;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Parses delimited rows or fields whose bounds the file has told.
final class DelimitedDecoder implements Serde.Decoder {
    private final Delimiters delimiters;
    private final List<Integer> wanted;
    private final List<ColumnParser> parsers = new ArrayList<>();
    private final Map<Integer, Unparsed> unparsed = new TreeMap<>();

    /// The field that ends only with its row, or -1.
    private final int takesRest;

    /// For each field up to the last one wanted, its place in `wanted`, or -1.
    private final int[] places;

    private final int[] fieldStarts = new int[Serde.RUN_ROWS];
    private final int[] fieldEnds = new int[Serde.RUN_ROWS];

    DelimitedDecoder(TextFormat format, List<Field> columns, List<Integer> wanted, Environment environment) {
        this.delimiters = format.delimiters();
        this.wanted = wanted;
        this.takesRest = delimiters.lastColumnTakesRest() ? columns.size() - 1 : -1;
        this.places = new int[wanted.isEmpty() ? 0 : Collections.max(wanted) + 1];
        Arrays.fill(places, -1);
        FieldParser fields = new FieldParser(format, ReadOptions.of(environment));
        ColumnParser.Workspace workspace = new ColumnParser.Workspace(LineReader.RUN_ROWS);
        for (int field : wanted) {
            delimiters.checkDepth(columns.get(field));
            places[field] = parsers.size();
            parsers.add(new ColumnParser(columns.get(field).type(), fields, workspace));
        }
    }

    @Override
    public void startChunk() {
        for (ColumnParser parser : parsers) {
            parser.startChunk(0);
        }
    }

    @Override
    public void appendRows(byte[] data, int[] starts, int[] ends, int count, long position) {
        byte separator = delimiters.separator(0);
        for (int field = 0; field < places.length; field++) {
            for (int row = 0; row < count; row++) {
                int start = field == 0 ? starts[row] : fieldEnds[row] + 1;
                fieldStarts[row] = start;
                fieldEnds[row] = start > ends[row] || field == takesRest
                        ? ends[row]
                        : delimiters.find(separator, data, start, ends[row]);
            }
            if (places[field] >= 0) {
                appendFields(places[field], data, fieldStarts, fieldEnds, count, position);
            }
        }
    }

    @Override
    public void appendFields(int column, byte[] data, int[] starts, int[] ends, int count, long position) {
        ColumnParser parser = parsers.get(column);
        parser.parse(data, starts, ends, count);
        if (parser.failures() > 0) {
            String text = LineReader.shorten(parser.firstFailure().text());
            int field = wanted.get(column);
            unparsed.merge(field, new Unparsed(field, parser.failures(), position, text, ""), Unparsed::plus);
        }
    }

    @Override
    public FlatVector finishChunk(int column) {
        return parsers.get(column).finishChunk();
    }

    @Override
    public List<Unparsed> unparsed() {
        return List.copyOf(unparsed.values());
    }
}
