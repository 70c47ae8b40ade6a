package dev.skep.session.run;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.user.UserFunction;
import dev.skep.metastore.StoredFunction;
import dev.skep.planner.analyzer.FunctionNames;
import dev.skep.session.settings.Configuration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The users' functions that a session can call: its temporary ones, then, behind the built-in ones, the
/// metastore's. Each sees its own jars first, and then those of `ADD JAR`.
public final class SessionFunctions implements FunctionNames {
    private static final String ADDED_JARS = Configuration.RESOURCE_PREFIX + "jars.path";

    private final SessionState session;
    private final Map<String, UserFunction> temporary = new ConcurrentHashMap<>();

    SessionFunctions(SessionState session) {
        this.session = session;
    }

    /// By lower-case name.
    public Map<String, UserFunction> temporary() {
        return temporary;
    }

    /// The qualified names of the permanent functions of every database.
    public List<String> permanentNames() {
        List<String> names = new ArrayList<>();
        for (String database : session.catalog().databaseNames()) {
            session.catalog().functionNames(database).forEach(name -> names.add(database + "." + name));
        }
        return names;
    }

    @Override
    public @Nullable UserFunction find(String name, String database) {
        UserFunction found = lookUp(name, database);
        if (found != null && session.warehouse().isRehearsing()) {
            throw new SkepException(
                    ErrorCode.FUNCTION_FAILED, "It calls " + found.name() + ", whose class is not loaded");
        }
        return found;
    }

    private @Nullable UserFunction lookUp(String name, String database) {
        UserFunction own = temporary.get(name);
        if (own != null) {
            return withAddedJars(name, own.className(), own.jars());
        }
        if (session.macros().containsKey(name)
                || FunctionCatalog.builtins().kind(name).isPresent()) {
            return null;
        }
        int dot = name.indexOf('.');
        return session.catalog()
                .function(dot < 0 ? database : name.substring(0, dot), name.substring(dot + 1))
                .map(stored -> define(stored.qualifiedName(), stored.className(), stored.resources()))
                .orElse(null);
    }

    public UserFunction define(String name, String className, List<StoredFunction.Resource> resources) {
        return withAddedJars(
                name,
                className,
                Lists.map(resources, resource -> classPathEntry(resource).toString()));
    }

    /// A file, or an archive's folder, is a resource of the class loader under its own name.
    private Path classPathEntry(StoredFunction.Resource resource) {
        if (session.warehouse().isRehearsing()) {
            return Path.of(session.copies().find(resource.location()).name());
        }
        return resource.kind() == StoredFunction.Kind.JAR
                ? session.copies().onDisk(resource.location(), false)
                : Objects.requireNonNull(session.copies()
                        .copy(resource.location(), resource.kind() == StoredFunction.Kind.ARCHIVE)
                        .getParent());
    }

    private UserFunction withAddedJars(String name, String className, List<String> own) {
        Set<String> classPath = new LinkedHashSet<>(own);
        String added = session.configuration().get(ADDED_JARS);
        if (added != null && !added.isEmpty() && !session.warehouse().isRehearsing()) {
            classPath.addAll(Lists.map(
                    List.of(added.split(",")),
                    jar -> session.copies().onDisk(jar, false).toString()));
        }
        return new UserFunction(name, className, List.copyOf(classPath));
    }
}
