package dev.skep.tables.fs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class GlobTest {
    @Test
    void agreesWithRegularExpressions() {
        List<String> globs = List.of("a", "b", "*", "?", "[ab]", "[^a]", "[a-c]", "\\*", "😀", "{a,bc}", "{,{b,*c}}");
        List<String> regexes = List.of("a", "b", ".*", ".", "[ab]", "[^a]", "[a-c]", "\\*", "😀", "(a|bc)", "(|b|.*c)");
        List<String> letters = List.of("a", "b", "c", "*", "😀");
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            List<Integer> parts =
                    random.ints(random.nextInt(5), 0, globs.size()).boxed().toList();
            String glob = String.join("", Lists.map(parts, globs::get));
            String name = random.ints(random.nextInt(5), 0, letters.size())
                    .mapToObj(letters::get)
                    .collect(Collectors.joining());
            assertThat(Glob.alternatives(glob).stream().anyMatch(plain -> Glob.matches(plain, name)))
                    .as("%s on %s", glob, name)
                    .isEqualTo(name.matches(String.join("", Lists.map(parts, regexes::get))));
        }
    }

    @Test
    void malformedPatternsMatchNothingElse() {
        Random random = new Random(3);
        for (int i = 0; i < 20_000; i++) {
            String glob = "x"
                    + random.ints(random.nextInt(8), 0, 9)
                            .mapToObj(at -> "" + "[]{},\\^-a".charAt(at))
                            .collect(Collectors.joining());
            assertThat(Glob.alternatives(glob)).isNotEmpty().noneMatch(plain -> Glob.matches(plain, "ya"));
            Glob.alternatives(glob).forEach(plain -> Glob.matches(plain, "xa^-"));
        }
    }
}
