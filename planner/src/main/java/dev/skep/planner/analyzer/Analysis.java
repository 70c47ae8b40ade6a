package dev.skep.planner.analyzer;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.expressions.Typing;
import dev.skep.functions.user.UserFunction;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Table;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.sql.tree.FunctionStatement.CreateMacro;
import dev.skep.sql.tree.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What all parts of one statement's analysis share.
final class Analysis {
    /// The parser bounds the nesting of one text. This bounds what views and common table expressions add to it.
    static final int MAX_QUERY_DEPTH = 2000;

    /// `CASE x WHEN`, `BETWEEN` and `nullif` repeat an operand, so nesting them there multiplies its copies.
    static final int MAX_COPIES = 100_000;

    private final Catalog catalog;
    private final Environment environment;
    private final SymbolAllocator symbols;
    private final Map<String, CreateMacro> macros;
    private final FunctionNames functions;
    private final Map<List<String>, Optional<UserFunction>> functionsFound = new HashMap<>();
    private final Typing typing;
    private final Members members;
    private final Map<String, Table> tablesRead = new LinkedHashMap<>();
    private final Set<String> expanding = new HashSet<>();
    private final RandomCalls randomCalls = new RandomCalls();
    private final Set<Symbol> partitionColumns = new HashSet<>();
    private final Distributions distributions = new Distributions();
    private Rights rights;
    private final MacroParts macroParts = new MacroParts();
    private int queryDepth;
    private long copies = 1;

    Analysis(
            Catalog catalog,
            Environment environment,
            SymbolAllocator symbols,
            Map<String, CreateMacro> macros,
            FunctionNames functions,
            Rights rights) {
        this.rights = rights;
        this.functions = functions;
        this.catalog = catalog;
        this.environment = environment;
        this.symbols = symbols;
        this.macros = macros;
        this.typing = new Typing(environment);
        this.members = new Members(typing);
    }

    Members members() {
        return members;
    }

    Distributions distributions() {
        return distributions;
    }

    Environment environment() {
        return environment;
    }

    SymbolAllocator symbols() {
        return symbols;
    }

    RandomCalls randomCalls() {
        return randomCalls;
    }

    MacroParts macroParts() {
        return macroParts;
    }

    Typing typing() {
        return typing;
    }

    <T> T setting(Setting<T> setting) {
        return environment.settings().get(setting);
    }

    void notePartitionColumn(Symbol column) {
        partitionColumns.add(column);
    }

    /// Whether `column` is a table's partition column, or has come from one through nothing but `*`.
    boolean isPartitionColumn(Symbol column) {
        return partitionColumns.contains(column);
    }

    @Nullable
    CreateMacro macro(String name) {
        return rights.allowsSessionObjects() ? macros.get(name) : null;
    }

    /// Those of the text that is being analyzed.
    Rights rights() {
        return rights;
    }

    <T> T with(Rights inner, Supplier<T> work) {
        Rights outer = rights;
        rights = inner;
        try {
            return work.get();
        } finally {
            rights = outer;
        }
    }

    /// Each name is looked up once, so that it means one thing throughout.
    @Nullable
    UserFunction userFunction(String name, String database) {
        return functionsFound
                .computeIfAbsent(List.of(name, database), _ -> Optional.ofNullable(functions.find(name, database)))
                .orElse(null);
    }

    Table table(TableName name, String defaultDatabase) {
        return Errors.at(
                name.position(),
                () -> catalog.requireTable(
                        name.databaseOr(defaultDatabase), name.table().name()));
    }

    /// Each table is looked up once, so that all its uses see the same definition.
    Table tableToRead(TableName name, String defaultDatabase) {
        return tablesRead.computeIfAbsent(
                name.databaseOr(defaultDatabase) + "." + name.table().name(), _ -> table(name, defaultDatabase));
    }

    Optional<Table> rowsOf(Table view) {
        return catalog.rowsOf(view);
    }

    List<Table> tablesRead() {
        return List.copyOf(tablesRead.values());
    }

    /// Runs `expansion` of a view or macro, which must not lead back to itself.
    <T> T expand(String definition, Position use, Supplier<T> expansion) {
        if (!expanding.add(definition)) {
            throw Errors.invalid(use, "The " + definition + " is defined in terms of itself", null);
        }
        try {
            return expansion.get();
        } finally {
            expanding.remove(definition);
        }
    }

    /// Runs `translation` of an operand that will stand in an expression `times` times.
    <T> T repeated(int times, Supplier<T> translation) {
        long outside = copies;
        if (outside > 1 && outside * times > MAX_COPIES) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "CASE x WHEN, BETWEEN and nullif are nested so that an operand is compared more than " + MAX_COPIES
                            + " times",
                    "Compute the inner ones as columns of a subquery.");
        }
        copies *= times;
        try {
            return translation.get();
        } finally {
            copies = outside;
        }
    }

    AnalyzedQuery nested(Position position, Supplier<AnalyzedQuery> query) {
        if (queryDepth == MAX_QUERY_DEPTH) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    position,
                    "Queries, views and WITH clauses are nested more than " + MAX_QUERY_DEPTH + " deep",
                    "Store an intermediate result with CREATE TEMPORARY TABLE ... AS.");
        }
        queryDepth++;
        try {
            return query.get();
        } finally {
            queryDepth--;
        }
    }
}
