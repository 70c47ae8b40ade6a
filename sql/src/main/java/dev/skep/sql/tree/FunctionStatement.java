package dev.skep.sql.tree;

import java.util.List;

/// Statements about users' functions and macros. A permanent function's name is qualified as a table's is.
public sealed interface FunctionStatement extends Statement {
    record CreateFunction(TableName name, boolean temporary, String className, List<Resource> resources)
            implements FunctionStatement {}

    record Resource(SessionStatement.ResourceKind kind, String path) {}

    record DropFunction(TableName name, boolean temporary, boolean ifExists) implements FunctionStatement {}

    record ReloadFunctions() implements FunctionStatement {}

    record CreateMacro(Identifier name, List<ColumnDefinition> parameters, Expr body) implements FunctionStatement {}

    record DropMacro(Identifier name, boolean ifExists) implements FunctionStatement {}
}
