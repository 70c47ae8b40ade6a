package dev.skep.session.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.session.Session;
import dev.skep.session.TextResult;
import dev.skep.session.settings.KnownSettings;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.Alteration;
import dev.skep.sql.tree.Statement;
import dev.skep.sql.tree.TableStatement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Runs the table in `statements.txt`, and makes sure that someone has decided on every statement, function and
/// setting.
class AccessMatrixTest {
    private static final List<String> USERS = List.of("admin", "olga", "gus", "sam");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    /// How the owner makes each thing that a line names; `@` is its name.
    private static final Map<String, List<String>> FIXTURES = Map.of(
            "table", List.of("CREATE TABLE @ (a INT, b STRING)", "GRANT ALL ON @ TO USER gus"),
            "parted",
                    List.of(
                            "CREATE TABLE @ (a INT) PARTITIONED BY (p INT)",
                            "ALTER TABLE @ ADD PARTITION (p=1)",
                            "GRANT ALL ON @ TO USER gus"),
            "acid", List.of("CREATE TRANSACTIONAL TABLE @ (a INT) STORED AS ORC", "GRANT ALL ON @ TO USER gus"),
            "view", List.of("CREATE VIEW @ AS SELECT * FROM shop.base", "GRANT ALL ON @ TO USER gus"),
            "materialized",
                    List.of(
                            "CREATE MATERIALIZED VIEW @ STORED AS TEXTFILE AS SELECT * FROM shop.base",
                            "GRANT ALL ON @ TO USER gus"),
            "database", List.of("CREATE DATABASE @"),
            "role", List.of("CREATE ROLE @", "GRANT @ TO USER olga WITH ADMIN OPTION", "GRANT @ TO USER gus"));

    private static final Set<String> ADMINS_FUNCTIONS =
            Set.of("current_groups", "in_file", "java_method", "reflect", "reflect2");

    /// Keys, or their beginnings.
    private static final List<String> ADMINS_SETTINGS = List.of("""
            fs.defaultFS hive.avro. hive.constraint.notnull.enforce hive.decode.partition.name hive.exec.schema.evolution
            hive.exec.scratchdir hive.fileformat.check hive.lazysimple. hive.masking.algo hive.metastore.
            hive.parquet.date. hive.parquet.timestamp. hive.server2. hive.transform.escape.input hive.users. hive.zookeeper.
            javax.jdo. orc.force. orc.proleptic. parquet.column.index.access skep.debug. skep.history. skep.memory.limit
            skep.metastore. skep.optimizer.enabled skep.server. skep.spool. skep.threads skep.trash. skep.web.
            skep.spark.shared.disk skep.spark.wait spark.master skep.stages.
            hive.compactor.cleaner. hive.compactor.delayed. hive.txn.timeout""".split("\\s+"));

    private record Line(String marks, List<String> setup, String statement) {}

    @TempDir
    Path folder;

    private int names;

    @Test
    void eachStatementLetsInThoseThatTheTableSays() throws IOException {
        List<String> wrong = new ArrayList<>();
        try (GuardedWarehouse warehouse = new GuardedWarehouse(folder.resolve("home"), Map.of());
                Session owner = warehouse.skep.openSession("olga")) {
            warehouse.as(
                    "olga",
                    "CREATE DATABASE shop",
                    "CREATE TABLE shop.base (a INT)",
                    "CREATE TABLE shop.shown (a INT)",
                    "GRANT SELECT ON shop.shown TO USER gus");
            for (Line line : lines()) {
                Map<String, String> made = new HashMap<>();
                // Those who are refused come first, and leave things as they were for the next.
                for (int i = USERS.size() - 1; i >= 0; i--) {
                    String user = USERS.get(i);
                    if (!line.setup.isEmpty()) {
                        made.clear();
                    }
                    line.setup.forEach(step -> TextResult.of(owner, filled(step, user, made, owner)));
                    String outcome = outcome(warehouse, user, filled(line.statement, user, made, owner));
                    if (outcome.charAt(0) != line.marks.charAt(i)) {
                        wrong.add(user + " got " + outcome + " for " + line.statement);
                    }
                    if (outcome.equals("+") && !line.statement.matches("(SELECT|EXPLAIN|SHOW|DESCRIBE) .*")) {
                        made.clear();
                    }
                }
            }
        }
        assertThat(wrong).isEmpty();
    }

    @Test
    void theTableHasEveryKindOfStatement() throws IOException {
        Set<Class<?>> missing = new HashSet<>(Lists.concat(kinds(Statement.class), kinds(Alteration.class)));
        for (Line line : lines()) {
            Statement statement =
                    SqlParser.statement(PLACEHOLDER.matcher(line.statement).replaceAll("x"));
            missing.remove(statement.getClass());
            if (statement instanceof TableStatement.AlterTable alter) {
                missing.remove(alter.change().getClass());
            }
        }
        assertThat(missing)
                .as("Decide in StatementCheck, and add to statements.txt")
                .isEmpty();
    }

    @Test
    void everyFunctionHasBeenDecidedOn() throws IOException {
        List<String> names = Lists.map(
                resource("/dev/skep/functions/catalog/functions.index"), line -> line.substring(0, line.indexOf(' ')));
        assertThat(Set.copyOf(Lists.filter(names, name -> !AllowedFunctions.contains(name))))
                .as("Add to allowed-functions.txt, or here")
                .containsExactlyInAnyOrderElementsOf(ADMINS_FUNCTIONS);
    }

    @Test
    void everySettingHasBeenDecidedOn() {
        List<String> refused =
                Lists.filter(Lists.map(KnownSettings.all(), Setting::key), key -> !AllowedSettings.maySet(key));
        assertThat(Lists.filter(refused, key -> !Lists.any(ADMINS_SETTINGS, key::startsWith)))
                .as("Add to AllowedSettings, or here")
                .isEmpty();
        assertThat(refused).noneMatch(key -> AllowedSettings.isHarmless(key));
    }

    private static String outcome(GuardedWarehouse warehouse, String user, String statement) {
        try (Session session = warehouse.skep.openCheckedSession(user)) {
            TextResult.of(session, statement);
            return "+";
        } catch (SkepException e) {
            return (e.code() == ErrorCode.ACCESS_DENIED ? "- " : e.code() == ErrorCode.INTERNAL ? "! " : "? ")
                    + e.getMessage();
        }
    }

    private String filled(String text, String user, Map<String, String> made, Session owner) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> switch (match.group(1)) {
            case "home" -> "/user/" + user;
            case "disk" -> folder.toString();
            default -> made.computeIfAbsent(match.group(1), kind -> make(kind, owner));
        });
    }

    private String make(String kind, Session owner) {
        String name = (List.of("new", "database", "role").contains(kind) ? "" : "shop.") + kind + names++;
        FIXTURES.getOrDefault(kind, List.of()).forEach(step -> TextResult.of(owner, step.replace("@", name)));
        return name;
    }

    private static List<Class<?>> kinds(Class<?> type) {
        if (!type.isSealed()) {
            return List.of(type);
        }
        List<Class<?>> kinds = new ArrayList<>();
        Arrays.asList(type.getPermittedSubclasses()).forEach(each -> kinds.addAll(kinds(each)));
        return kinds;
    }

    private static List<Line> lines() throws IOException {
        return Lists.map(
                Lists.filter(resource("statements.txt"), line -> !line.isBlank() && !line.startsWith("#")), line -> {
                    String[] parts = line.split("  ", 2);
                    List<String> steps = List.of(parts[1].split(" ;; ", -1));
                    return new Line(parts[0].replace(" ", ""), steps.subList(0, steps.size() - 1), steps.getLast());
                });
    }

    private static List<String> resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(AccessMatrixTest.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        }
    }
}
