package dev.skep.formats.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.skep.core.error.SkepException;
import io.airlift.compress.v3.bzip2.BZip2HadoopStreams;
import io.airlift.compress.v3.lz4.Lz4HadoopStreams;
import io.airlift.compress.v3.lzo.LzoHadoopStreams;
import io.airlift.compress.v3.lzo.LzopHadoopStreams;
import io.airlift.compress.v3.snappy.SnappyHadoopStreams;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;

/// Compresses a whole file, framed as Hadoop's codec of the same extension frames it.
public enum StreamCodec {
    GZIP(".gz", "GzipCodec"),
    DEFLATE(".deflate", "DefaultCodec"),
    BZIP2(".bz2", "BZip2Codec"),
    SNAPPY(".snappy", "SnappyCodec"),
    LZ4(".lz4", "Lz4Codec"),
    LZO(".lzo_deflate", "LzoCodec"),
    LZOP(".lzo", "LzopCodec"),
    ZSTD(".zst", "ZStandardCodec");

    private static final int BUFFER_BYTES = 64 * 1024;

    private final String extension;
    private final String hadoopName;

    StreamCodec(String extension, String hadoopName) {
        this.extension = extension;
        this.hadoopName = hadoopName;
    }

    /// The codec that a file's extension names, which is all that Hive goes by.
    public static Optional<StreamCodec> ofFile(String fileName) {
        for (StreamCodec codec : values()) {
            if (fileName.endsWith(codec.extension)) {
                return Optional.of(codec);
            }
        }
        return Optional.empty();
    }

    /// The codec that a setting names: a Hadoop class, with or without its package, or a word such as `gzip`.
    public static Optional<StreamCodec> named(String name) {
        String simpleName = name.substring(name.lastIndexOf('.') + 1).strip();
        for (StreamCodec codec : values()) {
            if (simpleName.equalsIgnoreCase(codec.hadoopName)
                    || simpleName.equalsIgnoreCase(codec.name())
                    || simpleName.equalsIgnoreCase(codec.name() + "Codec")) {
                return Optional.of(codec);
            }
        }
        return Optional.empty();
    }

    /// With its dot.
    public String extension() {
        return extension;
    }

    /// The class that Hadoop loads when a file's header names this codec.
    public String hadoopClass() {
        return (this == LZO || this == LZOP ? "com.hadoop.compression.lzo." : "org.apache.hadoop.io.compress.")
                + hadoopName;
    }

    /// The first `length` bytes of `plain` as one stream.
    public byte[] compress(byte[] plain, int length) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream(length / 2);
        try (OutputStream out = compress(compressed)) {
            out.write(plain, 0, length);
        }
        return compressed.toByteArray();
    }

    /// The plain bytes of `compressed`, which it closes when it is closed. Damage shows as an `IOException`.
    public InputStream decompress(InputStream compressed) throws IOException {
        InputStream buffered = new BufferedInputStream(compressed, BUFFER_BYTES);
        return new DamageReporter(
                switch (this) {
                    case GZIP -> new GZIPInputStream(buffered, BUFFER_BYTES);
                    case DEFLATE -> new InflaterInputStream(buffered);
                    case BZIP2 -> new BZip2HadoopStreams().createInputStream(buffered);
                    case SNAPPY -> new SnappyHadoopStreams().createInputStream(buffered);
                    case LZ4 -> new Lz4HadoopStreams().createInputStream(buffered);
                    case LZO -> new LzoHadoopStreams().createInputStream(buffered);
                    case LZOP -> new LzopHadoopStreams().createInputStream(buffered);
                    case ZSTD -> new ZstdInputStreamNoFinalizer(buffered);
                });
    }

    /// A stream for plain bytes. Closing it ends the compressed data and closes `compressed`.
    public OutputStream compress(OutputStream compressed) throws IOException {
        return switch (this) {
            case GZIP -> new GZIPOutputStream(compressed, BUFFER_BYTES);
            case DEFLATE -> new DeflaterOutputStream(compressed);
            case BZIP2 -> new BZip2HadoopStreams().createOutputStream(compressed);
            case SNAPPY -> new SnappyHadoopStreams().createOutputStream(compressed);
            case LZ4 -> new Lz4HadoopStreams().createOutputStream(compressed);
            case LZO -> new LzoHadoopStreams().createOutputStream(compressed);
            case LZOP -> new LzopHadoopStreams().createOutputStream(compressed);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(compressed);
        };
    }

    /// The libraries meet damaged input with unchecked exceptions of many kinds.
    private static final class DamageReporter extends FilterInputStream {
        DamageReporter(InputStream plain) {
            super(plain);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int at, int length) throws IOException {
            try {
                return in.read(into, at, length);
            } catch (SkepException e) {
                throw e;
            } catch (RuntimeException e) {
                throw new IOException("the compressed data is damaged", e);
            }
        }
    }
}
