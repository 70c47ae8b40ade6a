package dev.skep.functions.catalog;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Definition;
import dev.skep.functions.FunctionKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A scalar function whose overloads are methods on one row.
public final class RowFunction implements Definition {
    private record Overload(RowMethod method, List<RowMethod.Parameter> arguments, List<TypePattern> patterns) {
        boolean takes(int arity) {
            return !arguments.isEmpty() && arguments.getLast().role() == RowMethod.Role.VARARGS
                    ? arity >= arguments.size() - 1
                    : arity == arguments.size();
        }

        RowMethod.Parameter parameter(int position) {
            return arguments.get(Math.min(position, arguments.size() - 1));
        }

        TypePattern pattern(int position) {
            return patterns.get(Math.min(position, patterns.size() - 1));
        }
    }

    private record Match(int overload, List<Type> parameterTypes, Map<String, Type> variables, int cost) {}

    private final List<Overload> overloads = new ArrayList<>();

    public RowFunction(List<RowMethod> methods) {
        for (RowMethod method : methods) {
            List<RowMethod.Parameter> arguments = Lists.filter(
                    method.parameters(), parameter -> parameter.role().isArgument());
            overloads.add(new Overload(
                    method, arguments, Lists.map(arguments, argument -> TypePattern.parse(argument.pattern()))));
        }
    }

    /// The method that computes a call which this function bound.
    public RowMethod method(BoundFunction function) {
        return overloads.get(Integer.parseInt(function.overload())).method();
    }

    @Override
    public BoundFunction bind(CallSite call) {
        Match best = null;
        for (int i = 0; i < overloads.size(); i++) {
            Match match = match(i, call);
            if (match != null && (best == null || match.cost() < best.cost())) {
                best = match;
            }
        }
        if (best == null) {
            throw call.wrongArguments(
                    "Use " + String.join(" or ", documentation().usages()) + ".");
        }
        return bind(best, call);
    }

    Documentation documentation() {
        Set<String> names = new LinkedHashSet<>();
        Set<String> usages = new LinkedHashSet<>();
        Set<String> texts = new LinkedHashSet<>();
        List<Documentation.Sample> samples = new ArrayList<>();
        for (Overload overload : overloads) {
            names.addAll(overload.method().scalar().texts("name"));
            usages.add(overload.method().usage());
            texts.add(overload.method().scalar().text("doc"));
            samples.addAll(overload.method().samples());
        }
        texts.remove("");
        return new Documentation(
                List.copyOf(names), FunctionKind.SCALAR, List.copyOf(usages), String.join(" ", texts), samples);
    }

    private @Nullable Match match(int number, CallSite call) {
        Overload overload = overloads.get(number);
        if (!overload.takes(call.arity())) {
            return null;
        }
        Map<String, Type> variables = new HashMap<>();
        for (int i = 0; i < call.arity(); i++) {
            if (!overload.pattern(i).collect(call.type(i), variables)) {
                return null;
            }
        }
        List<Type> parameterTypes = new ArrayList<>();
        int total = 0;
        for (int i = 0; i < call.arity(); i++) {
            Type wanted = overload.pattern(i).resolve(call.type(i), variables);
            int cost = Coercions.cost(call.type(i), wanted);
            if (cost > (overload.parameter(i).lenient() ? Coercions.EXPLICIT : Coercions.EXPLICIT - 1)) {
                return null;
            }
            total += 2 * cost + (overload.pattern(i) instanceof TypePattern.Exact ? 0 : 1);
            parameterTypes.add(takesBinaryAsItIs(overload.parameter(i), call.type(i)) ? call.type(i) : wanted);
        }
        return new Match(number, parameterTypes, variables, total);
    }

    /// A constant that is cast to STRING keeps only valid UTF-8, which would change a digest or a key.
    private static boolean takesBinaryAsItIs(RowMethod.Parameter parameter, Type argument) {
        return argument == PrimitiveType.BINARY
                && parameter.lenient()
                && parameter.javaType().displayName().equals("Bytes");
    }

    private BoundFunction bind(Match match, CallSite call) {
        Overload overload = overloads.get(match.overload());
        boolean strict = true;
        boolean parsesEachRow = false;
        for (int i = 0; i < call.arity(); i++) {
            strict &= !overload.parameter(i).nullable();
            parsesEachRow |= overload.parameter(i).role() == RowMethod.Role.PARSED
                    && !call.argument(i).isConstant();
            if (overload.parameter(i).constant()) {
                call.constant(i);
            }
        }
        Annotations.Use scalar = overload.method().scalar();
        String rule = scalar.className("types");
        BoundFunction typed = rule != null
                ? Library.instantiate(rule).bind(call)
                : call.bound(
                        TypePattern.parse(overload.method().resultPattern())
                                .resolve(PrimitiveType.VOID, match.variables()),
                        match.parameterTypes());
        return new BoundFunction(
                call.name(),
                Integer.toString(match.overload()),
                typed.parameterTypes(),
                typed.resultType(),
                typed.constants(),
                typed.deterministic() && scalar.flag("deterministic", true),
                typed.canFail() || parsesEachRow || scalar.flag("canFail", false),
                strict);
    }
}
