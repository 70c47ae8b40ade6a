package dev.skep.functions;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.functions.aggregate.Accumulator;
import dev.skep.functions.aggregate.Stages;
import dev.skep.functions.catalog.Documentation;
import dev.skep.functions.catalog.FunctionIndex;
import dev.skep.functions.catalog.LeftOut;
import dev.skep.functions.catalog.Library;
import dev.skep.functions.catalog.RowFunction;
import dev.skep.functions.user.UserFunction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// Finds functions by name, binds calls to them and supplies the code that computes them. Thread-safe.
public final class FunctionCatalog {
    private static final FunctionCatalog BUILTINS = new FunctionCatalog(FunctionIndex.load());

    private final FunctionIndex index;
    private final Map<String, Definition> definitions = new ConcurrentHashMap<>();

    private FunctionCatalog(FunctionIndex index) {
        this.index = index;
    }

    public static FunctionCatalog builtins() {
        return BUILTINS;
    }

    /// All names and aliases, sorted, for `SHOW FUNCTIONS`.
    public List<String> names() {
        return Lists.filter(index.names(), name -> !FunctionIndex.isInternal(name));
    }

    public Optional<FunctionKind> kind(String name) {
        FunctionIndex.Entry entry = index.find(name);
        return entry == null ? Optional.empty() : Optional.of(entry.kind());
    }

    /// The name that an alias stands for.
    public String firstName(String name) {
        return entry(name).firstName();
    }

    /// @throws SkepException if there is no such function, or it cannot take such arguments
    public BoundFunction bind(String name, List<Argument> arguments, Environment environment) {
        String firstName = firstName(name);
        return definition(firstName).bind(new CallSite(firstName, arguments, environment));
    }

    public Accumulator accumulator(BoundFunction function, Environment environment) {
        BoundFunction whole = Stages.wrapped(function);
        return whole != null
                ? Stages.accumulator(function, accumulator(whole, environment))
                : ((AggregateFunction) definition(function)).accumulator(function, environment);
    }

    public Generator generator(BoundFunction function, Environment environment) {
        return ((TableFunction) definition(function)).generator(function, environment);
    }

    /// The code behind a call, which may be a user's.
    public Definition definition(BoundFunction function) {
        UserFunction user = UserFunction.of(function);
        return user == null ? definition(function.name()) : user.load();
    }

    /// The declaration behind a [BoundFunction#name]. A scalar one is a [VectorFunction] or a [RowFunction].
    public Definition definition(String firstName) {
        Definition known = definitions.get(firstName);
        if (known == null) {
            FunctionIndex.Entry entry = entry(firstName);
            known = entry.isMethod()
                    ? new RowFunction(Lists.filter(
                            Library.read(entry.className()).methods(),
                            method -> method.name().equals(firstName)))
                    : Library.instantiate(entry.className());
            definitions.put(firstName, known);
        }
        return known;
    }

    /// The text for `DESCRIBE FUNCTION` and the manual.
    public Optional<Documentation> documentation(String name) {
        FunctionIndex.Entry entry = index.find(name);
        return entry == null
                ? Optional.empty()
                : Library.read(entry.className()).documentation().stream()
                        .filter(function -> function.name().equals(entry.firstName()))
                        .findFirst();
    }

    public SkepException notFound(String name) {
        Optional<String> reason = LeftOut.reason(name);
        if (reason.isPresent()) {
            return new SkepException(
                    ErrorCode.NOT_SUPPORTED, "The function " + name + " is not supported", reason.get());
        }
        return new SkepException(
                ErrorCode.FUNCTION_NOT_FOUND,
                "Invalid function " + name,
                Spelling.hint(name, names(), "SHOW FUNCTIONS lists the functions."));
    }

    private FunctionIndex.Entry entry(String name) {
        FunctionIndex.Entry entry = index.find(name);
        if (entry == null) {
            throw notFound(name);
        }
        return entry;
    }
}
