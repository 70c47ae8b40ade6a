package dev.skep.functions.context;

import dev.skep.core.Environment;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Value;
import org.jspecify.annotations.Nullable;

/// Who runs a statement, where, and on what.
public final class Surroundings {
    private Surroundings() {}

    @Scalar(
            name = {"current_database", "current_schema"},
            doc = "The database that `USE` chose.")
    @Example(sql = "current_database()", result = "default")
    public static String currentDatabase(Environment environment) {
        return environment.database();
    }

    @Scalar(name = "current_catalog", doc = "The metastore's catalog. There is only one.")
    @Example(sql = "current_catalog()", result = "hive")
    public static String currentCatalog() {
        return "hive";
    }

    @Scalar(
            name = {"current_user", "logged_in_user"},
            doc = "The name of the session's user.")
    @Example(sql = "current_user() IS NOT NULL", result = "true")
    public static String currentUser(Environment environment) {
        return environment.user();
    }

    @Scalar(
            name = {"version", "buildversion"},
            doc = "The version of Hive whose language Skep speaks, a space, and the word `skep`.")
    @Example(sql = "version()", result = "4.0.1 skep")
    public static String version() {
        return "4.0.1 skep";
    }

    @Scalar(name = "typeof", doc = "The name of an expression's type.")
    @Example(sql = "typeof(1.5 * 100)", result = "decimal(6,1)")
    public static String typeOf(@Nullable Value value, BoundFunction function) {
        return function.parameterTypes().getFirst().toString();
    }
}
