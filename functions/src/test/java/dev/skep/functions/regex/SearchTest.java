package dev.skep.functions.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;

class SearchTest {
    private static final String[] PIECES =
            ("a a b b A 1 é € . . ( ( ) ) (?: | | * + ? *? +? ?? {2} {1,2} {0,} {0} ^ $ [ab] [^a] [a-c1] "
                            + "[^-b] [\\d-] [ ] - \\d \\W \\S \\w \\. \\b *+ (a) (b|) (.) (.*) (a|ab) (?=a) \\1 & \\n")
                    .split(" ", -1);
    private static final String[] CHARACTERS = {"a", "a", "a", "b", "b", "A", "1", " ", "-", ".", "é", "€"};
    private static final String[] UNUSUAL = {"\n", "\r", "\t", "\u0085", "\u2028"};

    @Test
    void findsWhatTheJdkFinds() {
        Random random = new Random(1);
        int compiled = 0;
        for (int i = 0; i < 40_000; i++) {
            Pattern pattern;
            try {
                pattern = Pattern.compile((i % 9 == 0 ? "(?i)" : "") + joined(PIECES, 8, random));
            } catch (PatternSyntaxException _) {
                continue;
            }
            compiled += Program.of(pattern.pattern()) == null ? 0 : 1;
            Search search = new Search(pattern);
            for (int j = 0; j < 8; j++) {
                check(search, joined(CHARACTERS, 12, random) + (j == 0 ? joined(UNUSUAL, 2, random) : ""));
            }
        }
        assertThat(compiled).isGreaterThan(5000);
    }

    @Test
    void survivesAnExpressionWithTooManyStates() {
        Search search = new Search(Pattern.compile("a[ab]{14}$"));
        Random random = new Random(2);
        for (int i = 0; i < 500; i++) {
            check(search, joined(new String[] {"a", "b"}, 80, random));
        }
    }

    private static void check(Search search, String value) {
        byte[] data = ("a" + value + "b".repeat(value.length() % 10)).getBytes(StandardCharsets.UTF_8);
        Bytes bytes = new Bytes().point(data, 1, data.length - value.length() % 10);
        Matcher matcher = search.pattern().matcher(value);
        List<Object> expected = new ArrayList<>(List.of(matcher.find()));
        for (matcher.reset(); matcher.find(); ) {
            expected.add(value.substring(0, matcher.start()));
            for (int group = 0; group <= matcher.groupCount(); group++) {
                expected.add(String.valueOf(matcher.group(group)));
            }
        }
        List<Object> found = new ArrayList<>(List.of(search.occursIn(bytes)));
        for (Bytes text = search.begin(bytes); search.next(); ) {
            found.add(text.slice(text.start(), search.start(0)).toString());
            for (int group = 0; group <= search.groupCount(); group++) {
                found.add(
                        search.start(group) < 0
                                ? "null"
                                : text.slice(search.start(group), search.end(group))
                                        .toString());
            }
        }
        assertThat(found).as("%s in '%s'", search.pattern(), value).isEqualTo(expected);
    }

    private static String joined(String[] choices, int most, Random random) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(most + 1); i > 0; i--) {
            text.append(choices[random.nextInt(choices.length)]);
        }
        return text.toString();
    }
}
