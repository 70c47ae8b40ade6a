package dev.skep.plan;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.functions.BoundFunction;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A typed value computed for each row. All coercions are explicit: operands that must agree have the same type.
public sealed interface Expression extends Serializable
        permits Symbol,
                Expression.Literal,
                Expression.Call,
                Expression.Cast,
                Expression.Comparison,
                Expression.And,
                Expression.Or,
                Expression.Not,
                Expression.IsNull,
                Expression.In,
                Expression.Case,
                Expression.Coalesce,
                Expression.GetField,
                Expression.ScalarSubquery,
                Expression.Exists,
                Expression.AnySubquery {
    Type type();

    /// @param value the object that `Values` uses for `type`
    record Literal(Type type, @Nullable Object value) implements Expression {
        public static final Literal TRUE = new Literal(PrimitiveType.BOOLEAN, true);
        public static final Literal FALSE = new Literal(PrimitiveType.BOOLEAN, false);
    }

    /// A scalar function or an arithmetic operator.
    record Call(BoundFunction function, List<Expression> arguments) implements Expression {
        @Override
        public Type type() {
            return function.resultType();
        }
    }

    /// @param column null for `CAST` and coercions, where a value that does not fit becomes NULL; otherwise the
    ///     table column that the value is stored in, which the error then names
    record Cast(Expression operand, Type type, @Nullable String column) implements Expression {
        public Cast(Expression operand, Type type) {
            this(operand, type, null);
        }
    }

    record Comparison(Operator operator, Expression left, Expression right) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    /// A way to compare two values.
    enum Operator {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        /// Equality in which NULL equals NULL; never NULL itself.
        NOT_DISTINCT("<=>");

        private final String sign;

        Operator(String sign) {
            this.sign = sign;
        }

        /// The operator that gives the same answer with the operands swapped.
        public Operator flipped() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
            };
        }

        @Override
        public String toString() {
            return sign;
        }
    }

    record And(List<Expression> terms) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    record Or(List<Expression> terms) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    record Not(Expression operand) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    record IsNull(Expression operand) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    record In(Expression operand, List<Expression> candidates) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    /// The result of the first condition that is true. A result is computed only for the rows that take it.
    record Case(List<Expression> conditions, List<Expression> results, Expression otherwise) implements Expression {
        @Override
        public Type type() {
            return otherwise.type();
        }
    }

    record Coalesce(List<Expression> operands) implements Expression {
        @Override
        public Type type() {
            return operands.getFirst().type();
        }
    }

    record GetField(Expression struct, int index) implements Expression {
        @Override
        public Type type() {
            return ((StructType) struct.type()).fields().get(index).type();
        }
    }

    /// The one column of at most one row. Like the two below, its plan may use symbols of the queries around it, and
    /// the optimizer replaces it with a join.
    record ScalarSubquery(Plan query) implements Expression {
        @Override
        public Type type() {
            return query.outputs().getFirst().type();
        }
    }

    record Exists(Plan query) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    /// `operands <operator> ANY (query)`, which with `=` is `IN`. Several operands are compared field by field.
    record AnySubquery(Operator operator, List<Expression> operands, Plan query) implements Expression {
        @Override
        public Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }
}
