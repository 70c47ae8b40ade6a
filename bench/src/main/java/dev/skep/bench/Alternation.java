package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.engine.Answer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// Times queries under two conditions by turns in one process, so that both meet the same compiled code and the same
/// state of the machine. Their answers must agree.
final class Alternation {
    private static final int TURNS = 5;

    /// @param statement brings the condition about
    record Condition(String name, String statement) {}

    private Alternation() {}

    /// Prints how many times as long `first` takes as `second`.
    static void compare(Runner skep, List<BenchQuery> queries, Condition first, Condition second) throws IOException {
        List<Condition> conditions = List.of(first, second);
        SplittableRandom random = new SplittableRandom(1);
        List<List<Answer.Delivered>> lastAnswers = new ArrayList<>();
        double logs = 0;
        double[] sums = new double[2];
        for (BenchQuery query : queries) {
            double[][] millis = new double[2][TURNS];
            List<Answer.Delivered> answers = new ArrayList<>();
            for (int turn = 0; turn < TURNS; turn++) {
                // In a fixed order, a collection that comes every second run would always fall on one of the two.
                int start = random.nextInt(2);
                answers.clear();
                for (int side : new int[] {start, 1 - start}) {
                    skep.run(conditions.get(side).statement);
                    answers.add(skep.run(query.hiveSql()));
                    millis[side][turn] = answers.getLast().nanos() / 1e6;
                }
            }
            lastAnswers.add(answers);
            double[] medians = {Timings.median(millis[0]), Timings.median(millis[1])};
            System.out.printf(
                    Locale.ROOT,
                    "%-4s %6.0f ms %6.0f ms %5.2fx%n",
                    query.name(),
                    medians[0],
                    medians[1],
                    medians[0] / medians[1]);
            logs += Math.log(medians[0] / medians[1]);
            sums[0] += medians[0];
            sums[1] += medians[1];
        }
        // Not sooner, because compiling the check would take a core from the next query.
        for (int i = 0; i < queries.size(); i++) {
            Runner.checkSame(
                    queries.get(i).name(),
                    inOneOrder(lastAnswers.get(i).getFirst()),
                    inOneOrder(lastAnswers.get(i).getLast()));
        }
        System.out.printf(
                Locale.ROOT,
                "%s takes %.2fx the time of %s in the geometric mean, and %.2fx in all%n",
                first.name,
                Math.exp(logs / queries.size()),
                second.name,
                sums[0] / sums[1]);
    }

    /// Rows that tie may come in either order.
    private static List<List<@Nullable Object>> inOneOrder(Answer.Delivered answer) {
        return answer.rows().stream()
                .sorted(Comparator.comparing(Object::toString))
                .toList();
    }
}
