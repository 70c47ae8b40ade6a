package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import dev.skep.formats.compression.OutputCompression;
import dev.skep.formats.compression.StreamCodec;
import java.util.Optional;

/// A format whose files are text, in which rows end at line breaks.
public interface LineFormat extends FileFormat {
    Framing framing();

    SplitReader read(TextFile whole, InputFile file, int split, ReadRequest request);

    /// Whether reading can begin in the middle of a file.
    default boolean isDivisible() {
        return true;
    }

    @Override
    default TextFile open(InputFile file) {
        Optional<String> actual = Formats.sniff(file);
        if (actual.isPresent()) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    "Cannot read " + file.name() + " as text: it is a file of the format " + actual.get(),
                    "Declare the table STORED AS " + actual.get() + ", or move the file away.");
        }
        return new TextFile(this, file);
    }

    @Override
    default boolean accepts(InputFile file) {
        return Formats.sniff(file).isEmpty();
    }

    @Override
    default boolean knowsRowOffsets() {
        return true;
    }

    @Override
    default String extension(Environment environment) {
        StreamCodec codec = OutputCompression.codec(environment.settings());
        return codec == null ? "" : codec.extension();
    }
}
