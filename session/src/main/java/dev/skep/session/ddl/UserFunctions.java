package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.user.UserFunction;
import dev.skep.metastore.Owner;
import dev.skep.metastore.StoredFunction;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.run.SessionFunctions;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.FunctionStatement;
import dev.skep.sql.tree.FunctionStatement.CreateFunction;
import dev.skep.sql.tree.FunctionStatement.CreateMacro;
import dev.skep.sql.tree.FunctionStatement.DropFunction;
import dev.skep.sql.tree.FunctionStatement.DropMacro;
import dev.skep.sql.tree.FunctionStatement.ReloadFunctions;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.SessionStatement;
import dev.skep.sql.tree.TableName;
import dev.skep.tables.fs.Location;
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
            case CreateFunction create -> create(create);
            case DropFunction drop -> drop(drop);
            case ReloadFunctions _ -> {} // Every statement reads the metastore, and notices a changed jar.
        }
    }

    private void create(CreateFunction create) {
        String name = Names.function(create.name().table());
        List<StoredFunction.Resource> resources = Lists.map(create.resources(), this::resource);
        SessionFunctions functions = execution.session().functions();
        if (create.temporary()) {
            checkUnqualified(create.name());
            functions.temporary().put(name, loadable(functions.define(name, create.className(), resources)));
            execution.session().macros().remove(name);
            return;
        }
        String database = execution.database(create.name().database()).name();
        Names.checkNotBuiltIn(execution, database, create.name().position());
        StoredFunction stored = new StoredFunction(
                database,
                name,
                create.className(),
                Owner.user(execution.session().user()),
                execution.now(),
                resources);
        loadable(functions.define(stored.qualifiedName(), stored.className(), resources));
        execution.catalog().createFunction(stored);
    }

    private UserFunction loadable(UserFunction function) {
        if (!execution.warehouse().isRehearsing()) {
            function.load();
        }
        return function;
    }

    private StoredFunction.Resource resource(FunctionStatement.Resource resource) {
        Location location = execution.session().locateResource(resource.path());
        if (resource.kind() == SessionStatement.ResourceKind.JAR
                && !execution.files().exists(location)) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, resource.path() + " does not exist");
        }
        return new StoredFunction.Resource(
                StoredFunction.Kind.valueOf(resource.kind().name()), location.toString());
    }

    private void drop(DropFunction drop) {
        Identifier name = drop.name().table();
        String database = drop.name().databaseOr(execution.session().database());
        if (drop.temporary()) {
            checkUnqualified(drop.name());
            if (execution.session().functions().temporary().remove(name.name()) != null) {
                return;
            }
        } else if (execution.catalog().function(database, name.name()).isPresent()) {
            execution.catalog().dropFunction(database, name.name());
            return;
        }
        if (drop.name().database() == null
                && FunctionCatalog.builtins().kind(name.name()).isPresent()
                && !drop.ifExists()) {
            throw Refusals.invalid(name.position(), "Cannot drop native function " + name);
        }
        missing(name, drop.ifExists());
    }

    private static void checkUnqualified(TableName name) {
        if (name.database() != null) {
            throw Refusals.invalid(name.position(), "A temporary function belongs to no database: " + name);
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
        execution.session().functions().temporary().remove(macro.name().name());
        execution.session().macros().put(macro.name().name(), macro);
    }

    private void missing(Identifier name, boolean ifExists) {
        if (!ifExists && !execution.get(HiveSettings.DROP_IGNORES_MISSING)) {
            throw new SkepException(ErrorCode.FUNCTION_NOT_FOUND, name.position(), "Invalid function " + name, null);
        }
    }
}
