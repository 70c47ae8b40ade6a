package dev.skep.functions.string;

import dev.skep.core.vector.BytesBuilder;

/// Writes numbers with a fixed count of decimals, where no rule for halves is needed to tell their digits.
final class FixedPoint {
    private static final int MOST_PLACES = 15;
    private static final double LARGEST_SCALED = 1e14;

    /// Ten times what the roundings of the number's text and of one product can add up to.
    private static final double RELATIVE_DOUBT = 2.5e-15;

    private FixedPoint() {}

    /// False, with nothing written, for a number that is very large or too close to half a unit of the last place.
    static boolean write(double number, int places, boolean grouped, BytesBuilder out) {
        if (places > MOST_PLACES) {
            return false;
        }
        double scaled = Math.abs(number) * Math.powExact(10L, places);
        double rounded = Math.rint(scaled);
        if (!(scaled < LARGEST_SCALED) || 0.5 - Math.abs(scaled - rounded) <= scaled * RELATIVE_DOUBT) {
            return false;
        }
        if (Double.compare(number, 0) < 0) {
            out.write('-');
        }
        long units = (long) rounded;
        int digits = 1;
        for (long limit = 10; limit <= units; limit *= 10) {
            digits++;
        }
        int whole = Math.max(1, digits - places);
        int length = whole + (grouped ? (whole - 1) / 3 : 0) + (places > 0 ? places + 1 : 0);
        byte[] target = out.room(length);
        int position = out.position() + length;
        out.moveTo(position);
        for (int place = -places; place < whole; place++, units /= 10) {
            if (place == 0 ? places > 0 : grouped && place > 0 && place % 3 == 0) {
                target[--position] = (byte) (place == 0 ? '.' : ',');
            }
            target[--position] = (byte) ('0' + units % 10);
        }
        return true;
    }
}
