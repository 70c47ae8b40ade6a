package dev.skep.functions.catalog;

import dev.skep.core.Lists;
import dev.skep.functions.Definition;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/// The functions that one class declares.
///
/// They are read from its class file. Reflection would load every class that any of its methods mentions, and would
/// generate a proxy class for each annotation type, which no start-up cache holds.
public final class Library {
    private final String className;
    private final ClassModel model;
    private final List<RowMethod> methods = new ArrayList<>();

    private Library(String className) {
        this.className = className;
        this.model = ClassFile.of().parse(resource("/" + className.replace('.', '/') + ".class"));
        for (MethodModel method : model.methods()) {
            if (!Annotations.of(method).named("Scalar").isEmpty()) {
                methods.add(new RowMethod(model.thisClass().asSymbol(), method));
            }
        }
    }

    public static Library read(String className) {
        return new Library(className);
    }

    /// The classes whose source files are under `sources`.
    static List<Library> readAll(Path sources) throws IOException {
        try (Stream<Path> files = Files.walk(sources)) {
            return files.map(file -> sources.relativize(file).toString())
                    .filter(path -> path.endsWith(".java") && !path.endsWith("package-info.java"))
                    .map(path -> read(path.replace(".java", "").replace(java.io.File.separatorChar, '.')))
                    .toList();
        }
    }

    public static Definition instantiate(String className) {
        try {
            return Class.forName(className)
                    .asSubclass(Definition.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(className + " must be a public Definition with a public constructor", e);
        }
    }

    String className() {
        return className;
    }

    /// The last part of the package's name.
    String topic() {
        String packageName = model.thisClass().asSymbol().packageName();
        return packageName.substring(packageName.lastIndexOf('.') + 1);
    }

    /// In the order of the source file.
    public List<RowMethod> methods() {
        return methods;
    }

    public List<Documentation> documentation() {
        List<Documentation> functions = new ArrayList<>();
        Annotations annotations = Annotations.of(model);
        List<Annotations.Use> declarations = annotations.named("Declare");
        for (Annotations.Use declaration : declarations) {
            List<String> names = declaration.texts("name");
            functions.add(new Documentation(
                    names,
                    instantiate(className).kind(),
                    List.of(declaration.text("usage")),
                    declaration.text("doc"),
                    Lists.filter(
                            annotations.samples(), sample -> declarations.size() == 1 || mentions(sample, names))));
        }
        Map<String, List<RowMethod>> overloads = new LinkedHashMap<>();
        for (RowMethod method : methods) {
            overloads.computeIfAbsent(method.name(), _ -> new ArrayList<>()).add(method);
        }
        for (List<RowMethod> function : overloads.values()) {
            functions.add(new RowFunction(function).documentation());
        }
        return functions;
    }

    static byte[] resource(String name) {
        try (InputStream in = Library.class.getResourceAsStream(name)) {
            return Objects.requireNonNull(in, name).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean mentions(Documentation.Sample sample, List<String> names) {
        String sql = " " + sample.sql().toLowerCase(Locale.ROOT).replace("(", "( ");
        return names.stream().anyMatch(name -> sql.contains(" " + name + "(") || sql.contains(" " + name + " "));
    }
}
