package dev.skep.session;

import dev.skep.core.error.SkepException;
import dev.skep.session.check.Doubts;
import dev.skep.session.check.Finding;
import dev.skep.session.dml.LoadData;
import dev.skep.session.history.History;
import dev.skep.session.run.Execution;
import dev.skep.session.settings.Configuration;
import dev.skep.session.settings.KnownSettings;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.FunctionStatement;
import dev.skep.sql.tree.SessionStatement;
import dev.skep.sql.tree.Statement;
import dev.skep.sql.tree.TableStatement;
import dev.skep.sql.tree.TransactionStatement;
import dev.skep.tables.fs.Glob;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// One script's session among [Rehearsals].
public final class Rehearsal implements AutoCloseable {
    private final Session session;
    private final History history;
    private final Doubts doubts;

    Rehearsal(Session session, History history, Doubts doubts) {
        this.session = session;
        this.history = history;
        this.doubts = doubts;
        doubts.startScript();
    }

    /// As [Session#set].
    public void set(String name, String value) {
        session.set(name, value);
    }

    public String substitute(String text) {
        return session.substitute(text);
    }

    /// Empty if Skep would take the statement. Positions refer to the text with its variables substituted.
    public Optional<Finding> check(String statement) {
        String text = statement;
        try {
            text = session.substitute(statement);
            return rehearse(text);
        } catch (SkepException e) {
            return Optional.of(doubts.failed(text, e));
        }
    }

    /// `text` as it may be shown.
    public String mask(String text) {
        return session.mask(text);
    }

    private Optional<Finding> rehearse(String text) {
        List<Finding> found = new ArrayList<>();
        session.runUnrecorded(execution -> {
            Statement statement = SqlParser.statement(text, session.settings());
            if (statement instanceof TableStatement.UndropTable || statement instanceof TableStatement.RestoreTable) {
                doubts.skipped(text);
                found.add(Finding.of(Finding.Kind.UNCHECKED, "It depends on what the trash holds", null));
            } else {
                Optional<Finding> remark = run(execution, statement);
                doubts.passed(text).or(() -> remark).ifPresent(found::add);
            }
        });
        return found.stream().findFirst();
    }

    private Optional<Finding> run(Execution execution, Statement statement) {
        switch (statement) {
            case Statement.KillQuery _,
                    TransactionStatement.AbortTransactions _,
                    TransactionStatement.AbortCompactions _ -> {}
            case SessionStatement.Dfs(List<String> arguments) -> new SessionCommands(execution).checkDfs(arguments);
            case SessionStatement.AddResources add ->
                add.paths().forEach(path -> execution.session().copies().find(path));
            default -> Dispatcher.run(execution, history, statement);
        }
        return switch (statement) {
            case SessionStatement.SetValue(String name, String value) -> ignored(name, value);
            case DataStatement.LoadData load -> missingFiles(execution, load);
            case FunctionStatement.CreateFunction create ->
                Optional.of(
                        Finding.of(Finding.Kind.UNCHECKED, "The class " + create.className() + " is not loaded", null));
            default -> Optional.empty();
        };
    }

    private static Optional<Finding> ignored(String name, String value) {
        String key = Configuration.settingKey(name);
        return KnownSettings.warning(key, value)
                .or(() -> KnownSettings.isIgnored(key) ? Optional.of(key + " has no effect") : Optional.empty())
                .map(message -> Finding.of(Finding.Kind.IGNORED, message, null));
    }

    private static Optional<Finding> missingFiles(Execution execution, DataStatement.LoadData load) {
        Location source = LoadData.source(execution, load);
        return Glob.expand(execution.files(), source).isEmpty()
                ? Optional.of(Finding.of(
                        Finding.Kind.UNCHECKED,
                        "No file matches " + source + " now",
                        load.local()
                                ? null
                                : Locations.diskHint(
                                        execution.files(),
                                        source,
                                        execution.session().user())))
                : Optional.empty();
    }

    @Override
    public void close() {
        session.close();
    }
}
