package dev.skep.bench.tpch;

import io.trino.tpch.Distribution;
import io.trino.tpch.Distributions;
import io.trino.tpch.Nation;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.TextPool;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Draws a query's parameters by the substitution rules of the TPC-H specification, clause 2.4.
final class TpchParameters {
    private static final Distributions WORDS = Distributions.getDefaultDistributions();

    /// Query 18 has only four choices, so a round must differ from no more than the three before it.
    private static final int DISTINCT_ROUNDS = 4;

    private final Random random;
    private final double scale;

    private TpchParameters(int query, double scale) {
        this.random = new Random(query * 0x9E3779B97F4A7C15L);
        this.scale = scale;
    }

    /// The same for the same arguments, and different from those of the three rounds before.
    static List<Object> of(int query, double scale, int round) {
        TpchParameters source = new TpchParameters(query, scale);
        List<List<Object>> rounds = new ArrayList<>();
        while (rounds.size() <= round) {
            List<Object> drawn = source.draw(query);
            if (!rounds.subList(Math.max(0, rounds.size() - DISTINCT_ROUNDS + 1), rounds.size())
                    .contains(drawn)) {
                rounds.add(drawn);
            }
        }
        return rounds.getLast();
    }

    private List<Object> draw(int query) {
        return switch (query) {
            case 1 -> List.of(between(60, 120));
            case 2 -> List.of(between(1, 50), afterLastSpace(one(WORDS.getPartTypes())), one(WORDS.getRegions()));
            case 3 -> List.of(one(WORDS.getMarketSegments()), LocalDate.of(1995, 3, between(1, 31)));
            case 4, 15 -> List.of(month(LocalDate.of(1993, 1, 1), 58));
            case 5 -> List.of(one(WORDS.getRegions()), year());
            case 6 -> List.of(year(), BigDecimal.valueOf(between(2, 9), 2), between(24, 25));
            case 7 -> List.copyOf(several(2, WORDS.getNations().getValues()));
            case 8 -> {
                Nation nation = one(nations());
                String region = WORDS.getRegions().getValue((int) nation.regionKey());
                yield List.of(nation.name(), region, one(WORDS.getPartTypes()));
            }
            case 9 -> List.of(one(WORDS.getPartColors()));
            case 10 -> List.of(month(LocalDate.of(1993, 2, 1), 24));
            case 11 -> {
                BigDecimal fraction =
                        new BigDecimal("0.0001").divide(BigDecimal.valueOf(scale), 10, RoundingMode.HALF_UP);
                yield List.of(
                        one(WORDS.getNations()), fraction.stripTrailingZeros().toPlainString());
            }
            case 12 -> {
                List<String> modes = several(2, WORDS.getShipModes().getValues());
                yield List.of(modes.get(0), modes.get(1), year());
            }
            case 13 ->
                List.of(
                        one(List.of("special", "pending", "unusual", "express")),
                        one(List.of("packages", "requests", "accounts", "deposits")));
            case 14 -> List.of(month(LocalDate.of(1993, 1, 1), 60));
            case 16 -> List.of(brand(), beforeLastSpace(one(WORDS.getPartTypes())), numbers(8, 1, 50, ""));
            case 17 -> List.of(brand(), one(WORDS.getPartContainers()));
            case 18 -> List.of(between(312, 315));
            case 19 -> List.of(brand(), brand(), brand(), between(1, 10), between(10, 20), between(20, 30));
            case 20 -> List.of(one(WORDS.getPartColors()), year(), one(WORDS.getNations()));
            case 21 -> List.of(one(WORDS.getNations()));
            case 22 -> List.of(numbers(7, 10, 34, "'"));
            default -> throw new IllegalArgumentException("TPC-H has no query " + query);
        };
    }

    private int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    private LocalDate year() {
        return LocalDate.of(between(1993, 1997), 1, 1);
    }

    private LocalDate month(LocalDate first, int choices) {
        return first.plusMonths(random.nextInt(choices));
    }

    private String brand() {
        return "Brand#" + between(1, 5) + between(1, 5);
    }

    private String numbers(int count, int least, int most, String quote) {
        return several(count, IntStream.rangeClosed(least, most).boxed().toList()).stream()
                .map(number -> quote + number + quote)
                .collect(Collectors.joining(", "));
    }

    private String one(Distribution words) {
        return one(words.getValues());
    }

    private <T> T one(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> several(int count, List<T> choices) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
    }

    private static String afterLastSpace(String words) {
        return words.substring(words.lastIndexOf(' ') + 1);
    }

    private static String beforeLastSpace(String words) {
        return words.substring(0, words.lastIndexOf(' '));
    }

    /// Their comments are not needed, so a small pool of text will do.
    private static List<Nation> nations() {
        List<Nation> nations = new ArrayList<>();
        new NationGenerator(WORDS, () -> new TextPool(1 << 20, WORDS)).forEach(nations::add);
        return nations;
    }
}
