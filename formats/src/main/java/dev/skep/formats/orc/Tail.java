package dev.skep.formats.orc;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.formats.InputFile;
import dev.skep.formats.compression.BlockCodec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.orc.OrcProto;
import org.apache.orc.protobuf.Parser;

/// The end of a file: statistics of the stripes, the footer, the postscript, and the postscript's length.
record Tail(OrcProto.PostScript postScript, OrcProto.Footer footer, OrcProto.Metadata metadata) {
    private static final String MAGIC = "ORC";

    /// A chunk's header has 23 bits for its length.
    private static final int LARGEST_CHUNK = 1 << 23;

    private static final int DEFAULT_CHUNK = 256 * 1024;

    static boolean hasMagic(InputFile file) {
        return file.length() > MAGIC.length()
                && new String(file.read(0, MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC);
    }

    static Tail read(InputFile file) {
        if (!hasMagic(file)) {
            throw file.damaged("it is not an ORC file");
        }
        OrcProto.PostScript postScript = readPostScript(file);
        if (postScript.getVersionCount() > 0 && postScript.getVersion(0) != 0) {
            throw unsupported(file, "version " + postScript.getVersion(0) + " of the ORC format");
        }
        OrcStream.Compression compression = compression(postScript, file);
        long footerLength = postScript.getFooterLength();
        long footerStart = file.length() - 1 - postScriptLength(file) - footerLength;
        OrcProto.Footer footer =
                parse(OrcProto.Footer.parser(), new OrcStream(file, compression, footerStart, footerLength));
        if (footer.hasEncryption()) {
            throw unsupported(file, "encrypted columns");
        }
        long metadataLength = postScript.getMetadataLength();
        OrcStream metadata = new OrcStream(file, compression, footerStart - metadataLength, metadataLength);
        return new Tail(postScript, footer, parse(OrcProto.Metadata.parser(), metadata));
    }

    static OrcProto.PostScript readPostScript(InputFile file) {
        int length = postScriptLength(file);
        try {
            OrcProto.PostScript postScript =
                    OrcProto.PostScript.parseFrom(file.read(file.length() - 1 - length, length));
            // Hive 0.11 left out the closing signature.
            if (postScript.hasFooterLength()
                    && (!postScript.hasMagic() || postScript.getMagic().equals(MAGIC))) {
                return postScript;
            }
        } catch (IOException e) {
            throw file.damaged("it does not end as an ORC file does").causedBy(e);
        }
        throw file.damaged("it does not end as an ORC file does");
    }

    static OrcStream.Compression compression(OrcProto.PostScript postScript, InputFile file) {
        BlockCodec codec = switch (postScript.getCompression()) {
            case NONE -> BlockCodec.NONE;
            case ZLIB -> BlockCodec.DEFLATE;
            case SNAPPY -> BlockCodec.SNAPPY;
            case LZO -> BlockCodec.LZO;
            case LZ4 -> BlockCodec.LZ4;
            case ZSTD -> BlockCodec.ZSTD;
            case BROTLI -> BlockCodec.BROTLI;
        };
        long chunkBytes = postScript.hasCompressionBlockSize() ? postScript.getCompressionBlockSize() : DEFAULT_CHUNK;
        if (codec != BlockCodec.NONE && (chunkBytes < 1 || chunkBytes > LARGEST_CHUNK)) {
            throw file.damaged("it claims compressed chunks of " + chunkBytes + " bytes");
        }
        return new OrcStream.Compression(codec, (int) chunkBytes);
    }

    /// The message that fills a stream.
    static <T> T parse(Parser<T> parser, OrcStream stream) {
        stream.requestAll();
        try {
            return parser.parseFrom(stream.bytes, stream.position, stream.limit - stream.position);
        } catch (IOException e) {
            throw stream.damaged("a footer does not parse").causedBy(e);
        }
    }

    static SkepException unsupported(InputFile file, String feature) {
        return new SkepException(
                ErrorCode.NOT_SUPPORTED, "Cannot read " + file.name() + ": Skep does not support " + feature);
    }

    private static int postScriptLength(InputFile file) {
        return file.read(file.length() - 1, 1)[0] & 0xFF;
    }
}
