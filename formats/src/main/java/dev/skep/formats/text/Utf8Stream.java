package dev.skep.formats.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/// Text of another encoding, as UTF-8.
final class Utf8Stream extends InputStream {
    private final Reader characters;
    private final char[] block = new char[16 * 1024];
    private ByteArrayInputStream encoded = new ByteArrayInputStream(new byte[0]);

    Utf8Stream(InputStream bytes, Charset encoding) {
        this.characters = new InputStreamReader(bytes, encoding);
    }

    @Override
    public int read() throws IOException {
        refill();
        return encoded.read();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        refill();
        return encoded.read(target, offset, length);
    }

    @Override
    public void close() throws IOException {
        characters.close();
    }

    private void refill() throws IOException {
        int count = encoded.available() > 0 ? 0 : characters.read(block, 0, block.length - 1);
        if (count > 0) {
            if (Character.isHighSurrogate(block[count - 1])) {
                count += Math.max(0, characters.read(block, count, 1));
            }
            encoded = new ByteArrayInputStream(new String(block, 0, count).getBytes(StandardCharsets.UTF_8));
        }
    }
}
