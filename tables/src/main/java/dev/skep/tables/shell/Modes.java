package dev.skep.tables.shell;

import java.util.Arrays;

/// Permission bits as `ls` shows them and `chmod` changes them.
final class Modes {
    private static final int STICKY = 01000;
    private static final String CLAUSE = "[ugoa]*[-+=][rwxXt]*";

    private Modes() {}

    static String format(int mode) {
        char[] letters = "rwxrwxrwx".toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = (mode & 0400 >> i) == 0 ? '-' : letters[i];
        }
        if ((mode & STICKY) != 0) {
            letters[8] = (mode & 1) == 0 ? 'T' : 't';
        }
        return new String(letters);
    }

    static void check(String change) {
        if (!isOctal(change) && !Arrays.stream(change.split(",", -1)).allMatch(clause -> clause.matches(CLAUSE))) {
            throw new UsageException("mode '" + change + "' does not match the expected pattern.");
        }
    }

    /// @param change such as `755` or `u+x,go-w`
    static int apply(String change, int mode, boolean folder) {
        if (isOctal(change)) {
            return Integer.parseInt(change, 8);
        }
        int changed = mode;
        for (String clause : change.split(",", -1)) {
            int at = Math.max(clause.indexOf('='), Math.max(clause.indexOf('+'), clause.indexOf('-')));
            int who = at == 0 ? whose("a") : whose(clause.substring(0, at));
            int bits = who & bits(clause.substring(at + 1), folder || (changed & 0111) != 0);
            changed = switch (clause.charAt(at)) {
                case '+' -> changed | bits;
                case '-' -> changed & ~bits;
                default -> changed & ~who | bits;
            };
        }
        return changed;
    }

    private static boolean isOctal(String change) {
        return change.matches("[01]?[0-7]{3}");
    }

    private static int whose(String classes) {
        String all = classes.replace("a", "ugo");
        return (all.contains("u") ? 0700 : 0)
                | (all.contains("g") ? 0070 : 0)
                | (all.contains("o") ? 0007 | STICKY : 0);
    }

    private static int bits(String letters, boolean searchable) {
        boolean execute = letters.contains("x") || (letters.contains("X") && searchable);
        return (letters.contains("r") ? 0444 : 0)
                | (letters.contains("w") ? 0222 : 0)
                | (execute ? 0111 : 0)
                | (letters.contains("t") ? STICKY : 0);
    }
}
