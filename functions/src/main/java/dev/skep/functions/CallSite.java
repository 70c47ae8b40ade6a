package dev.skep.functions;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A call that is being bound: what a [Definition] looks at to choose its types.
public final class CallSite {
    private final String name;
    private final List<Argument> arguments;
    private final Environment environment;
    private final Map<Integer, Object> usedConstants = new HashMap<>();

    public CallSite(String name, List<Argument> arguments, Environment environment) {
        this.name = name;
        this.arguments = arguments;
        this.environment = environment;
    }

    /// The function's first name, whichever of its aliases the call used.
    public String name() {
        return name;
    }

    public Environment environment() {
        return environment;
    }

    public int arity() {
        return arguments.size();
    }

    public Argument argument(int position) {
        return arguments.get(position);
    }

    public Type type(int position) {
        return arguments.get(position).type();
    }

    public List<Type> types() {
        return Lists.map(arguments, Argument::type);
    }

    /// Whether an argument becomes a `type` without `CAST`.
    public boolean converts(int position, Type type) {
        return Coercions.cost(type(position), type) < Coercions.EXPLICIT;
    }

    public void requireArity(int least, int most) {
        if (arity() < least || arity() > most) {
            String count = least == most
                    ? Integer.toString(least)
                    : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
            throw wrongArguments("It takes " + count + (most == 1 ? " argument." : " arguments."));
        }
    }

    /// The value of an argument that must be a constant. Unless NULL, it is kept in [BoundFunction#constants].
    public @Nullable Object constant(int position) {
        Argument argument = arguments.get(position);
        if (!argument.isConstant()) {
            throw wrongArguments("Argument " + (position + 1) + " must be a constant.");
        }
        Object value = argument.value();
        if (value != null) {
            usedConstants.put(position, value);
        }
        return value;
    }

    /// As [#constant], for a value that must be an instance of `kind`.
    public <T> T constant(int position, Class<T> kind, String description) {
        Object value = constant(position);
        if (!kind.isInstance(value)) {
            throw wrongArguments("Argument " + (position + 1) + " must be " + description + ".");
        }
        return kind.cast(value);
    }

    /// This call as a deterministic, strict function that cannot fail.
    public BoundFunction bound(Type resultType, List<Type> parameterTypes) {
        return new BoundFunction(
                name, "", List.copyOf(parameterTypes), resultType, Map.copyOf(usedConstants), true, false, true);
    }

    public BoundFunction bound(Type resultType, Type... parameterTypes) {
        return bound(resultType, List.of(parameterTypes));
    }

    public SkepException wrongArguments(String hint) {
        List<String> types = Lists.map(arguments, argument -> argument.type().toString());
        String problem = Character.isLetter(name.charAt(0)) || arity() != 2
                ? name + "(" + String.join(", ", types) + ")"
                : types.get(0) + " " + name + " " + types.get(1);
        return new SkepException(ErrorCode.WRONG_ARGUMENTS, "Wrong arguments: " + problem, hint);
    }
}
