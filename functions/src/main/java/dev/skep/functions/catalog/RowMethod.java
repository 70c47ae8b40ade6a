package dev.skep.functions.catalog;

import java.lang.classfile.Attributes;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeAnnotation;
import java.lang.classfile.attribute.LocalVariableInfo;
import java.lang.classfile.attribute.LocalVariableTableAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// One method that is marked [Scalar].
public final class RowMethod {
    /// What the loop passes for a parameter.
    public enum Role {
        ARGUMENT,
        PARSED,
        /// All the remaining arguments, in an array.
        VARARGS,
        OUTPUT,
        STATE,
        ENVIRONMENT,
        FUNCTION;

        public boolean isArgument() {
            return this == ARGUMENT || this == PARSED || this == VARARGS;
        }
    }

    /// @param javaType for varargs, that of one element
    /// @param pattern the SQL type as [Sql] writes it; empty if the parameter is not an argument
    public record Parameter(
            Role role, ClassDesc javaType, String pattern, boolean nullable, boolean lenient, boolean constant) {}

    private final ClassDesc owner;
    private final MethodModel model;
    private final Annotations.Use scalar;
    private final String name;
    private final List<Parameter> parameters;

    RowMethod(ClassDesc owner, MethodModel model) {
        this.owner = owner;
        this.model = model;
        this.scalar = Annotations.of(model).named("Scalar").getFirst();
        this.name = scalar.texts("name").getFirst();
        this.parameters = readParameters();
    }

    /// The function's first name.
    public String name() {
        return name;
    }

    public ClassDesc owner() {
        return owner;
    }

    public String javaName() {
        return model.methodName().stringValue();
    }

    public MethodTypeDesc javaType() {
        return model.methodTypeSymbol();
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    private List<Parameter> readParameters() {
        var annotated = model.findAttribute(Attributes.runtimeInvisibleParameterAnnotations());
        List<Parameter> parameters = new ArrayList<>();
        for (int i = 0; i < javaType().parameterCount(); i++) {
            parameters.add(parameter(
                    i,
                    new Annotations(
                            annotated.isPresent()
                                    ? annotated.get().parameterAnnotations().get(i)
                                    : List.of())));
        }
        return parameters;
    }

    Annotations.Use scalar() {
        return scalar;
    }

    List<Documentation.Sample> samples() {
        return Annotations.of(model).samples();
    }

    /// Empty if only the method's type rule can tell.
    String resultPattern() {
        if (!scalar.text("returns").isEmpty()) {
            return scalar.text("returns");
        }
        if (scalar.className("types") != null) {
            return "";
        }
        for (Parameter parameter : parameters()) {
            if (parameter.role() == Role.OUTPUT) {
                return patternOf(parameter.javaType());
            }
        }
        return patternOf(javaType().returnType());
    }

    /// Such as `substr(string text, int start) -> string`.
    String usage() {
        List<LocalVariableInfo> variables = new ArrayList<>(model.code()
                .flatMap(code -> code.findAttribute(Attributes.localVariableTable()))
                .map(LocalVariableTableAttribute::localVariables)
                .orElse(List.of()));
        variables.sort(Comparator.comparingInt(LocalVariableInfo::slot));
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            if (parameter.role().isArgument()) {
                String suffix = parameter.role() == Role.VARARGS ? "..." : "";
                arguments.add(
                        parameter.pattern() + " " + variables.get(i).name().stringValue() + suffix);
            }
        }
        return name + "(" + String.join(", ", arguments) + ")"
                + (resultPattern().isEmpty() ? "" : " -> " + resultPattern());
    }

    private Parameter parameter(int position, Annotations annotations) {
        ClassDesc type = javaType().parameterType(position);
        Role role = roleOf(position, annotations);
        ClassDesc javaType = role == Role.VARARGS ? type.componentType() : type;
        String pattern = !role.isArgument()
                ? ""
                : annotations.has("Sql")
                        ? annotations.named("Sql").getFirst().text("value")
                        : role == Role.PARSED ? "string" : patternOf(javaType);
        return new Parameter(
                role, javaType, pattern, isNullable(position), annotations.has("Lenient"), annotations.has("Constant"));
    }

    private Role roleOf(int position, Annotations annotations) {
        ClassDesc type = javaType().parameterType(position);
        if (annotations.has("State")) {
            return Role.STATE;
        }
        if (annotations.has("Parsed")) {
            return Role.PARSED;
        }
        if (model.flags().has(AccessFlag.VARARGS) && position == javaType().parameterCount() - 1) {
            return Role.VARARGS;
        }
        return switch (type.displayName()) {
            case "Environment" -> Role.ENVIRONMENT;
            case "BoundFunction" -> Role.FUNCTION;
            default -> type.displayName().endsWith("Builder") ? Role.OUTPUT : Role.ARGUMENT;
        };
    }

    private boolean isNullable(int position) {
        var attribute = model.findAttribute(Attributes.runtimeVisibleTypeAnnotations());
        for (TypeAnnotation use : attribute.isPresent() ? attribute.get().annotations() : List.<TypeAnnotation>of()) {
            if (use.targetInfo() instanceof TypeAnnotation.FormalParameterTarget target
                    && target.formalParameterIndex() == position
                    && use.annotation().classSymbol().displayName().equals("Nullable")) {
                return true;
            }
        }
        return false;
    }

    private String patternOf(ClassDesc javaType) {
        return switch (javaType.displayName()) {
            case "boolean", "Boolean" -> "boolean";
            case "byte", "Byte" -> "tinyint";
            case "short", "Short" -> "smallint";
            case "int", "Integer" -> "int";
            case "long", "Long", "LongBuilder" -> "bigint";
            case "float", "Float" -> "float";
            case "double", "Double", "DoubleBuilder" -> "double";
            case "Bytes", "String", "BytesBuilder" -> "string";
            case "byte[]" -> "binary";
            case "LocalDate" -> "date";
            case "Moment", "LocalDateTime", "WideBuilder" -> "timestamp";
            case "Instant" -> "timestamp with local time zone";
            case "Period" -> "interval_year_month";
            case "Duration" -> "interval_day_time";
            case "BigDecimal" -> "decimal";
            case "Value" -> "any";
            default ->
                throw new IllegalStateException(
                        name + " must state the SQL type of its " + javaType.displayName() + "; see Scalar");
        };
    }
}
