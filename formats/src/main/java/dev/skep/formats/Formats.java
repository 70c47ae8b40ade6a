package dev.skep.formats;

import dev.skep.core.error.SkepException;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.formats.csv.CsvFormat;
import dev.skep.formats.hadoop.RcFormat;
import dev.skep.formats.hadoop.SequenceFormat;
import dev.skep.formats.json.JsonFormat;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.formats.parquet.ParquetFormat;
import dev.skep.formats.regex.RegexFormat;
import dev.skep.formats.serde.LazyBinarySerde;
import dev.skep.formats.text.DelimitedSerde;
import dev.skep.formats.text.TextFormat;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Finds the format that Hive's class names stand for.
public final class Formats {
    private Formats() {}

    public static FileFormat of(FormatSpec spec) {
        String serde = simpleName(spec.serde());
        String input = simpleName(spec.inputFormat());
        if (serde.equals("OrcSerde") && input.equals("OrcInputFormat")) {
            return new OrcFormat(spec.properties());
        }
        FileFormat lines = input.equals("TextInputFormat") ? lineFormat(serde, spec.properties()) : null;
        if (lines != null) {
            return lines;
        }
        if (serde.equals("ParquetHiveSerDe") && input.endsWith("ParquetInputFormat")) {
            return ParquetFormat.of(spec.properties());
        }
        if (serde.equals("AvroSerDe") && input.equals("AvroContainerInputFormat")) {
            return AvroFormat.of(spec.properties());
        }
        if (input.equals("SequenceFileInputFormat") && serde.equals("LazySimpleSerDe")) {
            return new SequenceFormat(DelimitedSerde.of(spec.properties()));
        }
        if (input.equals("SequenceFileInputFormat") && serde.equals("LazyBinarySerDe")) {
            return new SequenceFormat(LazyBinarySerde.INSTANCE);
        }
        if (input.equals("RCFileInputFormat") && serde.equals("ColumnarSerDe")) {
            return new RcFormat(DelimitedSerde.of(spec.properties()));
        }
        if (input.equals("RCFileInputFormat") && serde.equals("LazyBinaryColumnarSerDe")) {
            return new RcFormat(LazyBinarySerde.INSTANCE);
        }
        throw SkepException.notSupported(null, "The file format of " + serde + " with " + input);
    }

    /// The `STORED AS` word for the binary format whose signature the file carries, if any.
    public static Optional<String> sniff(InputFile file) {
        String head = new String(file.read(0, (int) Math.min(4, file.length())), StandardCharsets.ISO_8859_1);
        if (head.equals("PAR1") && tailOf(file).equals("PAR1")) {
            return Optional.of("PARQUET");
        }
        if (head.startsWith("ORC") && tailOf(file).startsWith("ORC")) {
            return Optional.of("ORC");
        }
        return Optional.ofNullable(
                switch (head) {
                    case "SEQ\6" -> RcFormat.hasOldSignature(file) ? "RCFILE" : "SEQUENCEFILE";
                    case "RCF\1" -> "RCFILE";
                    case "Obj\1" -> "AVRO";
                    default -> null;
                });
    }

    private static String tailOf(InputFile file) {
        return file.length() < 12 ? "" : new String(file.read(file.length() - 4, 4), StandardCharsets.ISO_8859_1);
    }

    private static @Nullable FileFormat lineFormat(String serde, Map<String, String> properties) {
        return switch (serde) {
            case "LazySimpleSerDe" -> TextFormat.of(properties);
            case "MultiDelimitSerDe" -> TextFormat.multiDelimited(properties);
            case "CsvSerDe" -> CsvFormat.of(properties);
            case "OpenCSVSerde" -> CsvFormat.ofOpenCsv(properties);
            case "JsonSerDe" -> JsonFormat.of(properties);
            case "RegexSerDe" -> RegexFormat.of(properties);
            default -> null;
        };
    }

    private static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
