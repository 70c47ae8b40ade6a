package dev.skep.formats.orc;

import dev.skep.formats.compression.BlockCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.orc.impl.ZlibCodec;
import org.jspecify.annotations.Nullable;

/// Has orc-core compress with [BlockCodec#DEFLATE], which is several times as fast as the JDK's zlib.
final class QuickZlib extends ZlibCodec {
    /// False if the block would not shrink. The writer's buffers all lie on the heap.
    @Override
    @SuppressWarnings("ByteBufferBackingArray")
    public boolean compress(ByteBuffer in, ByteBuffer out, @Nullable ByteBuffer overflow, Options options) {
        byte[] block;
        try {
            block = BlockCodec.DEFLATE.compress(in.array(), in.arrayOffset() + in.position(), in.remaining());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (block.length >= in.remaining()) {
            return false;
        }
        int fitting = Math.min(block.length, out.remaining());
        out.put(block, 0, fitting);
        if (fitting < block.length) {
            Objects.requireNonNull(overflow).put(block, fitting, block.length - fitting);
        }
        return true;
    }
}
