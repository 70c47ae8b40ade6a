package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.FunctionStatement;
import dev.skep.sql.tree.FunctionStatement.CreateFunction;
import dev.skep.sql.tree.FunctionStatement.CreateMacro;
import dev.skep.sql.tree.FunctionStatement.DropFunction;
import dev.skep.sql.tree.FunctionStatement.DropMacro;
import dev.skep.sql.tree.FunctionStatement.ReloadFunctions;
import dev.skep.sql.tree.Identifier;
import java.util.List;

/// The statements about macros and users' functions.
public final class UserFunctions {
    private final Execution execution;

    public UserFunctions(Execution execution) {
        this.execution = execution;
    }

    public void run(FunctionStatement statement) {
        switch (statement) {
            case CreateMacro macro -> createMacro(macro);
            case DropMacro(Identifier name, boolean ifExists) -> {
                if (execution.session().macros().remove(name.name()) == null) {
                    missing(name, ifExists);
                }
            }
            case CreateFunction _ ->
                throw Refusals.notSupported(
                        "CREATE FUNCTION", "CREATE TEMPORARY MACRO gives a name to a SQL expression.");
            case DropFunction drop -> missing(drop.name().table(), drop.ifExists());
            case ReloadFunctions _ -> {} // Nothing about functions is cached.
        }
    }

    private void createMacro(CreateMacro macro) {
        List<TableColumn> parameters = Definitions.columns(macro.parameters());
        Definitions.checkDistinct(parameters);
        execution
                .analyzer()
                .expression(
                        macro.body(),
                        Lists.map(parameters, each -> execution.symbols().create(each.name(), each.type())));
        execution.session().macros().put(macro.name().name(), macro);
    }

    private void missing(Identifier name, boolean ifExists) {
        if (!ifExists && !execution.get(HiveSettings.DROP_IGNORES_MISSING)) {
            throw new SkepException(ErrorCode.FUNCTION_NOT_FOUND, name.position(), "Invalid function " + name, null);
        }
    }
}
