package dev.skep.core.settings;

import dev.skep.core.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;

/// Tells credentials from other settings, and keeps them out of what is printed.
public final class Secrets {
    private static final String MASK = "<hidden>";

    /// Masking a shorter value would blot out ordinary words.
    private static final int SHORTEST_MASKED = 6;

    /// Parts of names, without their punctuation, so that `AWS_SECRET_ACCESS_KEY` is found too.
    private static final List<String> MARKS = List.of(
            "password",
            "passwd",
            "passphrase",
            "bindpw",
            "apikey",
            "secret",
            "accesskey",
            "accountkey",
            "encryptionkey",
            "privatekey",
            "providedkey",
            "sessiontoken",
            "accesstoken",
            "oauthtoken",
            "refreshtoken",
            "sastoken",
            "azuresas",
            "oauth2credential");

    /// The parameters by which a URL is signed.
    private static final List<String> SIGNATURES =
            List.of("sig", "signature", "x-amz-signature", "x-amz-security-token");

    private Secrets() {}

    /// Whether the value of a setting or variable of this name must not be shown.
    public static boolean isSecret(String name) {
        StringBuilder bare = new StringBuilder();
        for (char c : name.toLowerCase(Locale.ROOT).toCharArray()) {
            if (Character.isLetterOrDigit(c)) {
                bare.append(c);
            }
        }
        return Lists.any(MARKS, bare.toString()::contains);
    }

    /// Properties as they may be shown.
    public static Map<String, String> masked(Map<String, String> properties) {
        Map<String, String> masked = new LinkedHashMap<>(properties);
        masked.replaceAll((key, value) -> isSecret(key) ? MASK : maskAssignments(value));
        return masked;
    }

    /// `text` without the values of the secret ones among `settings`, and without those that it gives to secret
    /// names, as `SET`, properties and URLs do.
    public static String mask(String text, Map<String, String> settings) {
        String masked = maskAssignments(maskInAddresses(maskCipherKeys(text)));
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            String value = setting.getValue().strip();
            if (value.length() >= SHORTEST_MASKED && masked.contains(value) && isSecret(setting.getKey())) {
                masked = masked.replace(value, MASK);
            }
        }
        return masked;
    }

    /// Which string of a statement is the key only its analysis could tell, so all of them go.
    private static String maskCipherKeys(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (!lower.contains("aes_encrypt") && !lower.contains("aes_decrypt")) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            boolean quoted = isQuote(text.charAt(at));
            masked.append(quoted ? "'" + MASK + "'" : text.substring(at, at + 1));
            at = quoted ? endOfQuoted(text, at) : at + 1;
        }
        return masked.toString();
    }

    /// The password of `scheme://user:password@host`.
    private static String maskInAddresses(String text) {
        return text.contains("://") && text.contains("@")
                ? text.replaceAll("(://[^/\\s:@'\"]++:)[^\\s:@'\"]++@", "$1" + MASK + "@")
                : text;
    }

    private static String maskAssignments(String text) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int sign = text.indexOf('='); sign >= 0; sign = text.indexOf('=', Math.max(sign + 1, copied))) {
            int nameEnd = skipBack(text, sign, c -> Character.isWhitespace(c) || isQuote(c));
            int nameStart = skipBack(text, nameEnd, c -> Character.isLetterOrDigit(c) || "._-:".indexOf(c) >= 0);
            String name = text.substring(nameStart, nameEnd);
            if (isSecret(name) || SIGNATURES.contains(name.toLowerCase(Locale.ROOT))) {
                int start = skip(text, sign + 1, c -> c == ' ' || c == '\t' || c == '\n' || c == '\r');
                int wordEnd = skipBack(text, nameStart, Character::isWhitespace);
                boolean isSet = wordEnd < nameStart
                        && text.regionMatches(true, wordEnd - "set".length(), "set", 0, "set".length());
                boolean quoted = start < text.length() && isQuote(text.charAt(start));
                masked.append(text, copied, start).append(quoted ? "'" + MASK + "'" : MASK);
                copied = quoted
                        ? endOfQuoted(text, start)
                        : skip(text, start, c -> c != '\n' && (isSet || (c > ' ' && "&;,)'\"".indexOf(c) < 0)));
            }
        }
        return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
    }

    private static int endOfQuoted(String text, int start) {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != text.charAt(start)) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at + 1, text.length());
    }

    private static boolean isQuote(int c) {
        return c == '\'' || c == '"';
    }

    private static int skip(String text, int from, IntPredicate skipped) {
        int at = from;
        while (at < text.length() && skipped.test(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static int skipBack(String text, int from, IntPredicate skipped) {
        int at = from;
        while (at > 0 && skipped.test(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }
}
