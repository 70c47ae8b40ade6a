package dev.skep.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/// Lays out times as a table with a row for each query. A ratio above 1 means that Skep is the faster.
final class Report {
    private record Series(String title, String format, IntToDoubleFunction values) {}

    private final List<String> queries;
    private final List<Series> columns = new ArrayList<>();
    private String summary = "";

    /// @param skep its default settings first, then any others
    /// @param rivals the chief one first, against which all of `skep` are set; then any others
    Report(List<String> queries, List<Timings> skep, List<Timings> rivals) {
        this.queries = queries;
        Timings standard = skep.getFirst();
        Timings chief = rivals.isEmpty() ? null : rivals.getFirst();
        addTimes("Skep cold", standard::cold);
        if (chief != null) {
            addTimes(chief.engine() + " cold", chief::cold);
            addRatios("cold ratio", chief::cold, standard::cold);
            addTimes(chief.engine(), chief::warm);
            double ours = all(standard::cold).sum();
            double theirs = all(chief::cold).sum();
            double least =
                    all(query -> chief.warm(query) / standard.warm(query)).min().orElse(Double.NaN);
            summary = String.format(
                    Locale.ROOT,
                    "%nThe first round in all: Skep %.0f ms, %s %.0f ms, %.2fx. The least warm ratio: %.2fx",
                    ours,
                    chief.engine(),
                    theirs,
                    theirs / ours,
                    least);
        }
        for (Timings timings : skep) {
            addTimes(timings.engine(), timings::warm);
            if (chief != null) {
                addRatios("ratio", chief::warm, timings::warm);
            }
        }
        for (Timings rival : rivals.subList(Math.min(1, rivals.size()), rivals.size())) {
            addTimes(rival.engine(), rival::warm);
            addRatios("ratio", rival::warm, standard::warm);
        }
    }

    @Override
    public String toString() {
        String label = "%-"
                + Math.max(8, queries.stream().mapToInt(String::length).max().orElse(0)) + "s";
        StringBuilder table = new StringBuilder(label.formatted("ms"));
        columns.forEach(column -> table.append(" %11s".formatted(column.title)));
        for (int i = 0; i < queries.size(); i++) {
            table.append('\n').append(label.formatted(queries.get(i)));
            for (Series column : columns) {
                table.append(cell(column, column.values.applyAsDouble(i)));
            }
        }
        table.append('\n').append(label.formatted("geomean"));
        columns.forEach(column -> table.append(cell(column, geometricMean(column))));
        return table + summary;
    }

    private void addTimes(String title, IntToDoubleFunction times) {
        columns.add(new Series(title, "%12.1f", times));
    }

    private void addRatios(String title, IntToDoubleFunction theirs, IntToDoubleFunction ours) {
        columns.add(new Series(title, "%11.2fx", query -> theirs.applyAsDouble(query) / ours.applyAsDouble(query)));
    }

    private DoubleStream all(IntToDoubleFunction values) {
        return IntStream.range(0, queries.size()).mapToDouble(values);
    }

    /// One failed query leaves no mean, so that a failure can never improve it.
    private double geometricMean(Series column) {
        return Math.exp(all(column.values).map(Math::log).average().orElse(Double.NaN));
    }

    private static String cell(Series column, double value) {
        return Double.isNaN(value) ? "%12s".formatted("-") : String.format(Locale.ROOT, column.format, value);
    }
}
