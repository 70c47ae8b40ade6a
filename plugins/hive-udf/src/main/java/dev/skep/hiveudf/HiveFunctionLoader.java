package dev.skep.hiveudf;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.user.UserDefinition;
import dev.skep.functions.user.UserFunction;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;

/// Finds a user's class in its jars. Functions with the same jars share a class loader, until one of the jars changes.
public final class HiveFunctionLoader implements UserFunction.Loader {
    private static final int MOST_LOADERS = 64;

    private record JarVersion(Path file, long length, java.nio.file.attribute.FileTime modified) {}

    /// An evicted loader is not closed, since a statement may still be using it. The collector closes its jars.
    private final LinkedHashMap<List<JarVersion>, ClassLoader> loaders = new LinkedHashMap<>();

    @Override
    public UserDefinition load(UserFunction function) {
        ClassLoader loader = loaderOf(function);
        UserClass user = new UserClass(function, find(function, loader), loader);
        if (user.is(UDF.class) || user.is(GenericUDF.class)) {
            return new ScalarUdf(user);
        }
        if (user.is(GenericUDTF.class)) {
            return new TableUdf(user);
        }
        if (AggregateUdf.accepts(user)) {
            return new AggregateUdf(user);
        }
        throw new SkepException(
                ErrorCode.INVALID_STATEMENT,
                "The class " + function.className() + " of function " + function.name() + " is not a Hive function",
                "It must extend UDF, GenericUDF, GenericUDTF, AbstractGenericUDAFResolver or UDAF.");
    }

    private static Class<?> find(UserFunction function, ClassLoader loader) {
        String subject = "The class " + function.className() + " of function " + function.name();
        try {
            return Class.forName(function.className(), false, loader);
        } catch (ClassNotFoundException e) {
            throw new SkepException(
                    ErrorCode.FUNCTION_NOT_FOUND,
                    subject + " was not found",
                    function.jars().isEmpty()
                            ? "Name its jar with ADD JAR, or with USING JAR."
                            : "It is not in " + String.join(", ", function.jars()) + ".");
        } catch (LinkageError e) {
            throw new SkepException(
                            ErrorCode.FUNCTION_FAILED, subject + " cannot be loaded: " + e, UserClass.hintFor(e))
                    .causedBy(e);
        }
    }

    private synchronized ClassLoader loaderOf(UserFunction function) {
        List<JarVersion> versions = new ArrayList<>();
        try {
            for (String jar : function.jars()) {
                Path file = Path.of(jar);
                versions.add(new JarVersion(file, Files.size(file), Files.getLastModifiedTime(file)));
            }
            ClassLoader loader = loaders.get(versions);
            if (loader == null) {
                URL[] urls = new URL[versions.size()];
                for (int i = 0; i < urls.length; i++) {
                    urls[i] = versions.get(i).file().toUri().toURL();
                }
                loader = new URLClassLoader(urls, HiveFunctionLoader.class.getClassLoader());
            }
            loaders.putLast(versions, loader);
            if (loaders.size() > MOST_LOADERS) {
                loaders.pollFirstEntry();
            }
            return loader;
        } catch (IOException e) {
            throw new SkepException(
                            ErrorCode.FILE_SYSTEM,
                            "A jar of function " + function.name() + " is missing or cannot be read: " + e.getMessage(),
                            "Put it back, or create the function again with another.")
                    .causedBy(e);
        }
    }
}
