package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// Expands the stars and column patterns of a select list, and names its columns as Hive does.
final class SelectList {
    private static final int AMBIGUOUS = -1;
    private static final int MAX_FUNCTION_NAME = 20;

    /// One column of the result.
    ///
    /// @param column the one that this item stands for, when `syntax` is a star or a pattern
    record Item(Expr syntax, Scope.@Nullable Column column, String name, String label, boolean aliased) {
        Expression analyze(ExpressionAnalyzer analyzer) {
            return analyzer.grouped(translate(analyzer));
        }

        Expression translate(ExpressionAnalyzer analyzer) {
            return column == null ? analyzer.translate(syntax) : analyzer.use(column, syntax.position());
        }

        boolean hasAlias(Identifier alias) {
            return aliased && name.equals(alias.name());
        }
    }

    private final Context context;
    private final Scope scope;
    /// In the items so far.
    private int windowCalls;

    SelectList(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
    }

    List<Item> expand(Query.Select select) {
        List<Item> items = new ArrayList<>();
        for (Query.SelectItem written : select.items()) {
            Expr value = written.value();
            List<Identifier> aliases = written.aliases();
            List<Scope.Column> columns = spelledOut(value, columnsOf(value));
            if (aliases.size() > 1 && !(value instanceof Expr.Call call && TableFunctions.isCall(context, call))) {
                throw Errors.invalid(
                        aliases.get(1).position(), "Only a table function such as explode takes several aliases", null);
            }
            if (columns != null) {
                if (!aliases.isEmpty()) {
                    throw Errors.invalid(aliases.getFirst().position(), "Several columns cannot share an alias", null);
                }
                addColumns(value, columns, items);
            } else if (aliases.isEmpty()) {
                items.add(unaliased(value, items.size()));
            } else {
                items.add(new Item(
                        value,
                        null,
                        aliases.getFirst().name(),
                        aliases.getFirst().name(),
                        true));
            }
            countWindowCalls(value);
        }
        return items;
    }

    /// Where a subquery has two columns of one name, Hive calls the later one by its position.
    private static void addColumns(Expr star, List<Scope.Column> columns, List<Item> items) {
        Set<String> labels = new HashSet<>();
        for (int i = 0; i < columns.size(); i++) {
            Scope.Column column = columns.get(i);
            String name = labels.add(column.label()) ? column.name() : "_col" + i;
            items.add(new Item(star, column, name, column.table() == null ? name : column.table() + "." + name, false));
        }
    }

    /// As [#columnsOf], for a function's argument. There Hive leaves out partition columns.
    @Nullable
    List<Scope.Column> argumentColumns(Expr argument) {
        List<Scope.Column> columns = columnsOf(argument);
        return columns == null
                ? null
                : spelledOut(
                        argument,
                        Lists.filter(columns, column -> !context.analysis().isPartitionColumn(column.symbol())));
    }

    /// The columns that `expr` stands for, or null if it is an ordinary expression.
    private @Nullable List<Scope.Column> columnsOf(Expr expr) {
        return switch (expr) {
            case Expr.Star star -> star(star);
            case Expr.Name(Identifier name) when isPattern(name) -> matching(null, name);
            case Expr.Member(Expr.Name(Identifier table), Identifier name, Position _)
            when isPattern(name) && scope.hasTable(table.name()) -> matching(table.name(), name);
            default -> null;
        };
    }

    private @Nullable List<Scope.Column> spelledOut(Expr expr, @Nullable List<Scope.Column> columns) {
        if (columns != null && context.expansion() != null) {
            context.expansion().spellOut(expr.position(), columns, scope);
        }
        return columns;
    }

    private List<Scope.Column> star(Expr.Star star) {
        if (star.qualifier().isEmpty()) {
            if (scope.columns().isEmpty()) {
                throw Errors.invalid(star.position(), "* needs a FROM clause", null);
            }
            return scope.star(null);
        }
        Identifier table = star.qualifier().getLast();
        if (star.qualifier().size() > 1 || !scope.hasTable(table.name())) {
            throw new SkepException(
                    ErrorCode.INVALID_TABLE_ALIAS,
                    star.position(),
                    "Invalid table alias '" + String.join(".", Lists.map(star.qualifier(), Identifier::text)) + "'",
                    Errors.columnHint(table.text(), List.copyOf(scope.tables())));
        }
        return scope.star(table.name());
    }

    private boolean isPattern(Identifier name) {
        return name.quoted()
                && context.setting(QuerySettings.QUOTED_IDENTIFIERS).equalsIgnoreCase("none")
                && !name.text().chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
    }

    private List<Scope.Column> matching(@Nullable String table, Identifier name) {
        Pattern pattern;
        try {
            pattern = Pattern.compile(name.text(), Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw Errors.invalid(name.position(), "Invalid column pattern: " + e.getDescription(), null)
                    .causedBy(e);
        }
        List<Scope.Column> columns = Lists.filter(
                scope.star(table), column -> pattern.matcher(column.name()).matches());
        if (columns.isEmpty()) {
            throw new SkepException(
                    ErrorCode.INVALID_COLUMN,
                    name.position(),
                    "No column matches '" + name + "'",
                    Errors.columnHint(name.text(), scope.names(table)));
        }
        return columns;
    }

    private Item unaliased(Expr value, int index) {
        String name = switch (value) {
            case Expr.Name column -> column.identifier().name();
            case Expr.Member member -> member.name().name();
            case Expr.Call call when call.over() != null -> call.name().name() + "_window_" + windowCalls;
            case Expr.Call call
            when context.setting(QuerySettings.ALIAS_FROM_FUNCTION) -> nameAfter(call) + "_" + index;
            default -> context.setting(QuerySettings.ALIAS_PREFIX).toLowerCase(Locale.ROOT) + index;
        };
        String label = value instanceof Expr.Member(Expr.Name(Identifier table), Identifier _, Position _)
                        && !scope.matches(table.name(), name).isEmpty()
                ? table.name() + "." + name
                : name;
        return new Item(value, null, name, label, false);
    }

    private void countWindowCalls(Expr expr) {
        windowCalls += expr instanceof Expr.Call call && call.over() != null ? 1 : 0;
        Syntax.children(expr).forEach(this::countWindowCalls);
    }

    private static String nameAfter(Expr.Call call) {
        List<String> words = new ArrayList<>();
        collectWords(call, words);
        String name = String.join("_", words);
        return name.substring(0, Math.min(name.length(), MAX_FUNCTION_NAME));
    }

    private static void collectWords(Expr expr, List<String> words) {
        if (expr instanceof Expr.Call call) {
            words.add(call.name().name());
        } else if (expr instanceof Expr.Name name) {
            words.add(name.identifier().name());
        }
        for (Expr child : Syntax.children(expr)) {
            collectWords(child, words);
        }
        if (expr instanceof Expr.Member member) {
            words.add(member.name().name());
        }
    }

    /// Where each name is in the select list, for [#positionOf].
    static Map<String, Integer> positionsByName(List<Item> items, List<Assignment> assignments) {
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            Integer earlier = positions.putIfAbsent(items.get(i).name(), i);
            if (earlier != null
                    && earlier != AMBIGUOUS
                    && !assignments
                            .get(earlier)
                            .value()
                            .equals(assignments.get(i).value())) {
                positions.put(items.get(i).name(), AMBIGUOUS);
            }
        }
        return positions;
    }

    static @Nullable Integer positionOf(Map<String, Integer> positions, Identifier name) {
        Integer position = positions.get(name.name());
        if (position != null && position == AMBIGUOUS) {
            throw new SkepException(
                    ErrorCode.AMBIGUOUS_COLUMN,
                    name.position(),
                    "Ambiguous column reference '" + name + "'",
                    "The select list has two columns of that name. Put its table before it, or give one an alias.");
        }
        return position;
    }

    /// A column that is selected again under the same name gets a number: `a`, `a_1`.
    static AnalyzedQuery result(Context context, Plan plan, List<Item> items, List<Assignment> assignments) {
        List<String> names = Lists.map(items, Item::name);
        List<String> labels = Lists.map(items, Item::label);
        Set<String> taken = new HashSet<>(names);
        Set<String> labelsSeen = new HashSet<>();
        Map<String, Expression> firstValues = new HashMap<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            String name = names.get(i);
            Expression value = assignments.get(i).value();
            boolean newLabel = labelsSeen.add(labels.get(i));
            if (value.equals(firstValues.putIfAbsent(name, value))) {
                String suffix;
                do {
                    suffix = "_" + repeats.merge(name, 1, Integer::sum);
                } while (!taken.add(name + suffix));
                names.set(i, name + suffix);
                labels.set(i, newLabel ? labels.get(i) : labels.get(i) + suffix);
            }
        }
        return new AnalyzedQuery(plan, names, context.setting(QuerySettings.QUALIFIED_LABELS) ? labels : names);
    }

    /// The index that a number in `GROUP BY` or `ORDER BY` stands for, or -1 if `key` is not a plain whole number.
    static int indexOf(Expr key, int columns, ErrorCode ifMissing) {
        if (!(key instanceof Expr.NumberLiteral(String text, Position position))
                || !text.chars().allMatch(Character::isDigit)) {
            return -1;
        }
        int number = text.length() > 9 ? 0 : Integer.parseInt(text);
        if (number < 1 || number > columns) {
            throw new SkepException(
                    ifMissing,
                    position,
                    "There is no position " + text + " in the select list",
                    "Its positions run from 1 to " + columns + ".");
        }
        return number - 1;
    }
}
