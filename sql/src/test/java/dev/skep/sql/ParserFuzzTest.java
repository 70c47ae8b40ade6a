package dev.skep.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// Whatever the text, the answer is a tree or a `SkepException` whose place lies in the text.
class ParserFuzzTest {
    private static final int ROUNDS = Integer.getInteger("skep.fuzz.rounds", 10_000);
    private static final List<String> ODDITIES = List.of(
            "'",
            "\"",
            "`",
            "``",
            "/*",
            "--",
            "\n",
            "\\",
            "${",
            "\0",
            "🐝",
            "99999999999999999999",
            "1e",
            "1.5BD",
            "()");

    @Test
    void survivesMutatedStatements() throws IOException {
        List<List<String>> samples =
                Lists.map(Trees.samples(), text -> List.of(text.split("\\s+|(?=[(),.<>])|(?<=[(),.<>])")));
        Random random = new Random(20270104);
        int accepted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = mutate(samples, random);
            try {
                ScriptSplitter.split(text);
                SqlParser.statement(text);
                accepted++;
            } catch (SkepException e) {
                assertPlaceIsInside(text, e.position());
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(accepted).isBetween(ROUNDS / 50, ROUNDS / 2);
    }

    private static String mutate(List<List<String>> samples, Random random) {
        List<String> words = new ArrayList<>(pick(samples, random));
        for (int edits = 1 + random.nextInt(2); edits > 0 && !words.isEmpty(); edits--) {
            int at = random.nextInt(words.size());
            switch (random.nextInt(6)) {
                case 0 -> words.remove(at);
                case 1 -> words.add(at, pick(pick(samples, random), random));
                case 2 -> words.set(at, pick(pick(samples, random), random));
                case 3 -> words.set(at, pick(ODDITIES, random));
                case 4 -> Collections.swap(words, at, random.nextInt(words.size()));
                default -> words.subList(at, words.size()).clear();
            }
        }
        return String.join(" ", words);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void assertPlaceIsInside(String text, Position position) {
        if (position != null) {
            String[] lines = text.split("\n", -1);
            assertThat(position.line()).as(text).isBetween(1, lines.length);
            assertThat(position.column()).as(text).isBetween(0, lines[position.line() - 1].length());
        }
    }
}
