package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.engine.Answer;
import dev.skep.bench.engine.EngineProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs rounds of queries on one engine at a time, and collects what went wrong.
final class Race {
    private final List<List<BenchQuery>> rounds;

    /// The first fault of each query on each engine.
    private final Map<String, String> faults = new LinkedHashMap<>();

    Race(List<List<BenchQuery>> rounds) {
        this.rounds = rounds;
    }

    Timings time(EngineProcess engine) throws IOException {
        List<List<Answer>> answers = new ArrayList<>();
        for (List<BenchQuery> round : rounds) {
            System.err.printf("%s, round %d of %d%n", engine.name(), answers.size() + 1, rounds.size());
            List<Answer> ofRound = new ArrayList<>();
            for (BenchQuery query : round) {
                boolean failedBefore =
                        !answers.isEmpty() && answers.getLast().get(ofRound.size()) instanceof Answer.Failed;
                ofRound.add(failedBefore ? answers.getLast().get(ofRound.size()) : run(engine, query));
            }
            answers.add(ofRound);
        }
        engine.peakMemory().ifPresent(peak -> System.err.println(engine.name() + " had at most " + peak + " resident"));
        return new Timings(engine.name(), answers);
    }

    /// For a peer that cannot be asked again, so that ties cannot be broken. A difference is not Skep's fault.
    static void remarkOnDifferences(Timings peer, Timings expected, List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            String query = names.get(i);
            difference(
                            peer.rounds().getFirst().get(i),
                            expected.rounds().getFirst().get(i))
                    .ifPresent(text ->
                            System.out.printf("%s differs from DuckDB in %s: %s%n", peer.engine(), query, text));
        }
    }

    /// Compares every answer of every round. Rows that tie may come in any order, and LIMIT may keep any of them, so
    /// a difference counts only if it remains when both engines run the query again with its ties broken.
    void check(EngineProcess engine, Timings actual, EngineProcess oracle, Timings expected) throws IOException {
        for (int round = 0; round < rounds.size(); round++) {
            for (int i = 0; i < rounds.get(round).size(); i++) {
                BenchQuery query = rounds.get(round).get(i);
                Answer wanted = expected.rounds().get(round).get(i);
                Answer got = actual.rounds().get(round).get(i);
                if (faults.containsKey(key(engine, query))) {
                    continue;
                }
                Optional<String> difference = difference(got, wanted);
                if (difference.isPresent() && rowCount(got) == rowCount(wanted)) {
                    int columns = ((Answer.Delivered) wanted).rows().getFirst().size();
                    BenchQuery untied = AnswerCheck.withoutTies(query, columns);
                    difference = difference(run(engine, untied), run(oracle, untied));
                }
                String place = "wrong in round " + (round + 1) + ": ";
                difference.ifPresent(text -> faults.put(key(engine, query), place + text));
            }
        }
    }

    /// Compares the rounds of a peer that cannot be asked again. Its rows may come in another order, as ties do.
    void checkWithTies(Timings peer, Timings expected) {
        for (int round = 0; round < peer.rounds().size(); round++) {
            for (int i = 0; i < rounds.get(round).size(); i++) {
                String key = rounds.get(round).get(i).name() + " (" + peer.engine() + ")";
                Answer theirs = peer.rounds().get(round).get(i);
                Answer ours = expected.rounds().get(round).get(i);
                difference(theirs, ours)
                        .flatMap(_ -> AnswerCheck.difference(sortedRows(theirs), sortedRows(ours)))
                        .ifPresent(text -> faults.putIfAbsent(key, "differs: " + text));
            }
        }
    }

    List<List<BenchQuery>> firstRounds(int count) {
        return rounds.subList(0, Math.min(count, rounds.size()));
    }

    List<String> faults() {
        return faults.entrySet().stream()
                .map(fault -> fault.getKey() + " " + fault.getValue())
                .toList();
    }

    private Answer run(EngineProcess engine, BenchQuery query) throws IOException {
        Answer answer = engine.run(query);
        if (answer instanceof Answer.Failed(String message)) {
            faults.putIfAbsent(key(engine, query), "failed: " + message);
        }
        return answer;
    }

    /// A failure has been recorded already, and is no difference.
    private static Optional<String> difference(Answer actual, Answer expected) {
        return actual instanceof Answer.Delivered got && expected instanceof Answer.Delivered wanted
                ? AnswerCheck.difference(got.rows(), wanted.rows())
                : Optional.empty();
    }

    private static List<List<@Nullable Object>> sortedRows(Answer answer) {
        return ((Answer.Delivered) answer)
                .rows().stream()
                        .sorted(Comparator.comparing(AnswerCheck::spelling))
                        .toList();
    }

    private static int rowCount(Answer answer) {
        return ((Answer.Delivered) answer).rows().size();
    }

    private static String key(EngineProcess engine, BenchQuery query) {
        return query.name() + " (" + engine.name() + ")";
    }
}
