package dev.skep.session.dml;

import dev.skep.core.Lists;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.TableLock.Mode;
import dev.skep.plan.Plan;
import dev.skep.session.run.Execution;
import dev.skep.sql.tree.Alteration;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.DatabaseStatement;
import dev.skep.sql.tree.Destination;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.Statement;
import dev.skep.sql.tree.TableName;
import dev.skep.sql.tree.TableStatement;
import dev.skep.sql.tree.ViewStatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `EXPLAIN AUTHORIZATION` and `EXPLAIN LOCKS`, which tell what a statement reads and changes.
final class ExplainTargets {
    /// @param lock what it asks for if the table is transactional
    private record Target(TableName table, @Nullable Mode lock) {}

    private final Execution execution;
    private final Statement statement;

    ExplainTargets(Execution execution, Statement statement) {
        this.execution = execution;
        this.statement = statement;
    }

    /// Hive's headings, each with a text or a list of them.
    Map<String, Object> authorization(List<Table> tablesRead, @Nullable Plan plan) {
        List<Table> read = statement instanceof DataStatement.Export export
                ? List.of(execution.table(export.table()))
                : tablesRead;
        Map<String, Object> sections = new LinkedHashMap<>();
        sections.put(
                "INPUTS", Lists.concat(Lists.map(read, ExplainJson::name), List.copyOf(ExplainJson.partitions(plan))));
        sections.put(
                "OUTPUTS",
                Lists.concat(
                        otherOutputs(),
                        Lists.map(
                                targets(),
                                target -> target.table.databaseOr(
                                                execution.session().database()) + "@"
                                        + target.table.table().name())));
        sections.put("CURRENT_USER", execution.session().user());
        sections.put("OPERATION", operation());
        return sections;
    }

    static List<String> lines(Map<String, Object> sections) {
        List<String> lines = new ArrayList<>();
        sections.forEach((heading, content) -> {
            lines.add(heading + ": ");
            (content instanceof List<?> list ? list : List.of(content)).forEach(item -> lines.add("  " + item));
        });
        return lines;
    }

    /// Readers take no locks, and other tables are locked only for the moment of a commit.
    List<String> locks() {
        List<String> lines = new ArrayList<>(List.of("LOCK INFORMATION:"));
        for (Target target : targets()) {
            execution
                    .findTable(target.table)
                    .filter(table -> target.lock != null && Acidity.of(table) != Acidity.NONE)
                    .ifPresent(table -> lines.add(table.qualifiedName() + " -> " + target.lock));
        }
        return lines;
    }

    private List<Target> targets() {
        return switch (statement) {
            case DataStatement.Insert insert ->
                insert.branches().stream()
                        .map(DataStatement.Branch::destination)
                        .flatMap(destination -> destination instanceof Destination.IntoTable into
                                ? Stream.of(writing(into.table(), into.overwrite()))
                                : Stream.empty())
                        .toList();
            case DataStatement.LoadData load -> List.of(writing(load.table(), load.overwrite()));
            case DataStatement.RowChange change -> List.of(new Target(change.table(), Mode.EXCL_WRITE));
            case DataStatement.Truncate truncate -> List.of(writing(truncate.table(), true));
            case DataStatement.Import load when load.table() instanceof TableName table -> changing(table);
            case TableStatement.CreateTable create -> changing(create.name());
            case TableStatement.DropTable drop -> changing(drop.name());
            case TableStatement.AlterTable alter ->
                alter.change() instanceof Alteration.DropPartitions || alter.change() instanceof Alteration.Rename
                        ? List.of(writing(alter.name(), true))
                        : changing(alter.name());
            case TableStatement.RepairTable repair -> changing(repair.name());
            case TableStatement.AnalyzeTable analyze -> changing(analyze.name());
            case TableStatement.UndropTable undrop -> changing(undrop.name());
            case TableStatement.RestoreTable restore -> List.of(writing(restore.name(), true));
            case ViewStatement.CreateView create -> changing(create.name());
            case ViewStatement.CreateMaterializedView create -> changing(create.name());
            case ViewStatement.RedefineView redefine -> changing(redefine.name());
            case ViewStatement.RebuildMaterializedView rebuild -> changing(rebuild.name());
            case ViewStatement.DropView drop -> changing(drop.name());
            default -> List.of();
        };
    }

    private static Target writing(TableName table, boolean replaces) {
        return new Target(table, replaces ? Mode.EXCLUSIVE : Mode.SHARED_WRITE);
    }

    private static List<Target> changing(TableName table) {
        return List.of(new Target(table, null));
    }

    /// The databases and folders that it writes.
    private List<String> otherOutputs() {
        return switch (statement) {
            case DataStatement.Insert insert ->
                insert.branches().stream()
                        .flatMap(branch -> branch.destination() instanceof Destination.IntoDirectory into
                                ? Stream.of(into.path())
                                : Stream.empty())
                        .toList();
            case DataStatement.Export export -> List.of(export.path());
            case TableStatement.CreateTable create -> database(create.name().database());
            case ViewStatement.CreateView create -> database(create.name().database());
            case ViewStatement.CreateMaterializedView create ->
                database(create.name().database());
            case DatabaseStatement.CreateDatabase create -> database(create.name());
            case DatabaseStatement.DropDatabase drop -> database(drop.name());
            case DatabaseStatement.SetDatabaseProperties set -> database(set.name());
            case DatabaseStatement.SetDatabaseOwner set -> database(set.name());
            case DatabaseStatement.SetDatabaseLocation set -> database(set.name());
            default -> List.of();
        };
    }

    private List<String> database(@Nullable Identifier name) {
        return List.of("database:" + (name == null ? execution.session().database() : name.name()));
    }

    private String operation() {
        return switch (statement) {
            case Statement.Select _, DataStatement.Insert _, DataStatement.RowChange _ -> "QUERY";
            case DataStatement.LoadData _ -> "LOAD";
            case DataStatement.Truncate _ -> "TRUNCATETABLE";
            case TableStatement.CreateTable create
            when create.source() instanceof TableStatement.AsQuery -> "CREATETABLE_AS_SELECT";
            default -> statement.getClass().getSimpleName().toUpperCase(Locale.ROOT);
        };
    }
}
