package dev.skep.functions.catalog;

import dev.skep.core.Lists;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The annotations on one class, method or parameter, as its class file has them.
record Annotations(List<Annotation> all) {
    /// One annotation. An element left at its default is absent from the class file.
    record Use(Annotation annotation) {
        String text(String element) {
            return find(element) instanceof AnnotationValue.OfString text ? text.stringValue() : "";
        }

        List<String> texts(String element) {
            return Lists.map(items(element), item -> ((AnnotationValue.OfString) item).stringValue());
        }

        boolean flag(String element, boolean otherwise) {
            return find(element) instanceof AnnotationValue.OfBoolean flag ? flag.booleanValue() : otherwise;
        }

        @Nullable
        String className(String element) {
            return find(element) instanceof AnnotationValue.OfClass type
                    ? type.classSymbol().packageName() + "."
                            + type.classSymbol().displayName()
                    : null;
        }

        private List<AnnotationValue> items(String element) {
            return find(element) instanceof AnnotationValue.OfArray array ? array.values() : List.of();
        }

        private @Nullable AnnotationValue find(String name) {
            for (AnnotationElement element : annotation.elements()) {
                if (element.name().equalsString(name)) {
                    return element.value();
                }
            }
            return null;
        }
    }

    static Annotations of(AttributedElement element) {
        var attribute = element.findAttribute(Attributes.runtimeInvisibleAnnotations());
        return new Annotations(attribute.isPresent() ? attribute.get().annotations() : List.of());
    }

    /// The uses of an annotation type, repeated ones included.
    List<Use> named(String simpleName) {
        List<Use> uses = new ArrayList<>();
        for (Annotation annotation : all) {
            String name = annotation.classSymbol().displayName();
            if (name.equals(simpleName)) {
                uses.add(new Use(annotation));
            } else if (name.equals(simpleName + "$List")) {
                for (AnnotationValue item : new Use(annotation).items("value")) {
                    uses.add(new Use(((AnnotationValue.OfAnnotation) item).annotation()));
                }
            }
        }
        return uses;
    }

    boolean has(String simpleName) {
        return !named(simpleName).isEmpty();
    }

    List<Documentation.Sample> samples() {
        return Lists.map(named("Example"), use -> new Documentation.Sample(use.text("sql"), use.text("result")));
    }
}
