package dev.skep.functions.string;

import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.text.BreakIterator;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Cuts prose into sentences and words.
public final class Sentences {
    private Sentences() {}

    @Scalar(
            name = "sentences",
            returns = "array<array<string>>",
            doc =
                    "The words of each sentence of `text`, by the rules of `language` and `country`; American English if not given.")
    @Example(sql = "sentences('Hello there! It\\'s me.')", result = "[[\"Hello\",\"there\"],[\"It's\",\"me\"]]")
    public static void sentences(String text, @State Breaks breaks, ArrayBuilder out) {
        breaks.cut(text, Locale.US, out);
    }

    @Scalar(name = "sentences", returns = "array<array<string>>")
    public static void sentences(String text, @Nullable String language, @State Breaks breaks, ArrayBuilder out) {
        sentences(text, language, null, breaks, out);
    }

    @Scalar(name = "sentences", returns = "array<array<string>>")
    public static void sentences(
            String text, @Nullable String language, @Nullable String country, @State Breaks breaks, ArrayBuilder out) {
        breaks.cut(
                text, language == null ? Locale.US : Locale.of(language, Objects.requireNonNullElse(country, "")), out);
    }

    /// The iterators of the locale last used.
    public static final class Breaks {
        private Locale locale = Locale.US;
        private BreakIterator sentences = BreakIterator.getSentenceInstance(locale);
        private BreakIterator words = BreakIterator.getWordInstance(locale);

        private void cut(String text, Locale wanted, ArrayBuilder out) {
            if (!wanted.equals(locale)) {
                locale = wanted;
                sentences = BreakIterator.getSentenceInstance(locale);
                words = BreakIterator.getWordInstance(locale);
            }
            sentences.setText(text);
            for (int start = 0, end; (end = sentences.next()) != BreakIterator.DONE; start = end) {
                cutWords(text.substring(start, end), (ArrayBuilder) out.elements());
            }
            out.endArray();
        }

        private void cutWords(String sentence, ArrayBuilder out) {
            words.setText(sentence);
            for (int start = 0, end; (end = words.next()) != BreakIterator.DONE; start = end) {
                if (Character.isLetterOrDigit(sentence.codePointAt(start))) {
                    ((BytesBuilder) out.elements()).appendString(sentence.substring(start, end));
                }
            }
            out.endArray();
        }
    }
}
