package dev.skep.web.results;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.parquet.ParquetFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// A result as a Parquet file. Timestamps are INT96, the one form that has every year and every nanosecond, and are
/// written as if in UTC, so that any program shows the same reading.
final class ParquetDownload {
    private static final Settings SETTINGS = new Settings(Map.of(
            "parquet.compression",
            "SNAPPY",
            "parquet.block.size",
            "32m",
            Environment.TIME_ZONE.key(),
            "UTC",
            "hive.parquet.date.proleptic.gregorian",
            "true"));

    private ParquetDownload() {}

    static void write(Batches rows, OutputStream out) throws IOException {
        List<String> names = rows.distinctNames();
        List<Field> columns = new ArrayList<>();
        for (Field column : rows.columns()) {
            columns.add(new Field(
                    names.get(columns.size()), isStorable(column.type()) ? column.type() : PrimitiveType.STRING));
        }
        BatchWriter writer = ParquetFormat.of(Map.of()).create(out, columns, Environment.of(SETTINGS, "", ""));
        Cells cells = new Cells(rows.zone());
        rows.forEach((vectors, size) -> {
            Column[] stored = new Column[vectors.length];
            for (int i = 0; i < stored.length; i++) {
                Type type = rows.columns().get(i).type();
                stored[i] = isStorable(type) ? vectors[i] : asText(cells, type, vectors[i], size);
            }
            writer.write(Batch.of(size, Scratch.HEAP, stored));
        });
        writer.finish();
    }

    private static boolean isStorable(Type type) {
        return type != PrimitiveType.VOID
                && type != PrimitiveType.INTERVAL_DAY_TIME
                && type != PrimitiveType.INTERVAL_YEAR_MONTH
                && !(type instanceof UnionType)
                && Lists.all(Types.children(type), ParquetDownload::isStorable);
    }

    private static FlatVector asText(Cells cells, Type type, FlatVector vector, int size) {
        VectorBuilder texts = VectorBuilder.of(PrimitiveType.STRING);
        for (int row = 0; row < size; row++) {
            Values.append(PrimitiveType.STRING, texts, cells.text(type, vector, row));
        }
        return texts.build();
    }
}
