package dev.skep.functions.binary;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;

/// Bytes as text, and text as bytes.
public final class Encodings {
    private static final byte[] UPPER_DIGITS = "0123456789ABCDEF".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] LOWER_DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

    /// The value of each letter of Base64, and -1 for other bytes.
    private static final byte[] SEXTETS = new byte[256];

    static {
        String alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        for (int i = 0; i < SEXTETS.length; i++) {
            SEXTETS[i] = (byte) alphabet.indexOf(i == '-' ? '+' : i == '_' ? '/' : i);
        }
    }

    private Encodings() {}

    @Scalar(name = "hex", doc = "An integer, or each byte of a string or BINARY, in hexadecimal digits.")
    @Example(sql = "hex(255)", result = "FF")
    public static void hex(long number, BytesBuilder out) {
        byte[] target = out.room(2 * Long.BYTES);
        int position = out.position();
        for (int shift = (63 - Long.numberOfLeadingZeros(number | 1)) & ~3; shift >= 0; shift -= 4) {
            target[position++] = UPPER_DIGITS[(int) (number >>> shift) & 15];
        }
        out.moveTo(position);
        out.endValue();
    }

    @Scalar(name = "hex")
    @Example(sql = "hex('Ab')", result = "4162")
    public static void hex(Bytes bytes, BytesBuilder out) {
        appendHex(bytes.data(), bytes.start(), bytes.end(), UPPER_DIGITS, out);
    }

    @Scalar(name = "hex")
    public static void hexOfBinary(@Sql("binary") Bytes bytes, BytesBuilder out) {
        hex(bytes, out);
    }

    @Scalar(
            name = "unhex",
            returns = "binary",
            doc = "The bytes that hexadecimal digits stand for; NULL if there is another character.")
    @Example(sql = "unhex('4162')", result = "Ab")
    public static void unhex(Bytes digits, BytesBuilder out) {
        int value = 0;
        for (int i = digits.start(); i < digits.end(); i++) {
            if (!HexFormat.isHexDigit(digits.data()[i])) {
                return;
            }
            value = value << 4 | HexFormat.fromHexDigit(digits.data()[i]);
            if ((digits.end() - i) % 2 == 1) {
                out.write(value);
            }
        }
        out.endValue();
    }

    @Scalar(name = "base64", returns = "string", doc = "A BINARY in Base64.")
    @Example(sql = "base64(CAST('Ab' AS BINARY))", result = "QWI=")
    public static void base64(byte[] bytes, BytesBuilder out) {
        byte[] text = Base64.getEncoder().encode(bytes);
        out.appendBytes(text, 0, text.length);
    }

    @Scalar(
            name = "unbase64",
            returns = "binary",
            doc =
                    "The bytes that Base64 text stands for, in the plain or the URL alphabet. Other characters are skipped.")
    @Example(sql = "unbase64('QWI=')", result = "Ab")
    public static void unbase64(Bytes text, BytesBuilder out) {
        byte[] source = text.data();
        byte[] target = out.room(text.length());
        int position = out.position();
        int pending = 0;
        int bits = 0;
        for (int i = text.start(); i < text.end() && source[i] != '='; i++) {
            int sextet = SEXTETS[source[i] & 0xFF];
            if (sextet >= 0) {
                pending = pending << 6 | sextet;
                bits += 6;
                target[position] = (byte) (pending >> (bits & 7));
                position += bits >> 3;
                bits &= 7;
            }
        }
        out.moveTo(position);
        out.endValue();
    }

    static void appendLowerHex(byte[] bytes, BytesBuilder out) {
        appendHex(bytes, 0, bytes.length, LOWER_DIGITS, out);
    }

    private static void appendHex(byte[] bytes, int from, int to, byte[] digits, BytesBuilder out) {
        byte[] target = out.room(2 * (to - from));
        int position = out.position();
        for (int i = from; i < to; i++) {
            target[position++] = digits[(bytes[i] >> 4) & 15];
            target[position++] = digits[bytes[i] & 15];
        }
        out.moveTo(position);
        out.endValue();
    }
}
