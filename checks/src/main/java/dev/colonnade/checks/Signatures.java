package dev.colonnade.checks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.ModuleElement.ExportsDirective;
import javax.lang.model.element.ModuleElement.RequiresDirective;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Describes what a module offers its users, one line for each type and member. */
final class Signatures {
    private Signatures() {}

    static List<String> of(ModuleElement module) {
        Stream<String> lines = module.getDirectives().stream().flatMap(directive -> switch (directive) {
            case ExportsDirective export
            when export.getTargetModules() == null ->
                Stream.concat(Stream.of("exports " + export.getPackage()), membersOf(export.getPackage()));
            case RequiresDirective required
            when required.isTransitive() -> Stream.of("requires transitive " + required.getDependency());
            default -> Stream.empty();
        });
        return shortened(lines, module);
    }

    static List<String> of(PackageElement api) {
        return shortened(membersOf(api), api);
    }

    private static List<String> shortened(Stream<String> lines, Element root) {
        String unwrittenPackages = "\\b(java\\.lang|org\\.jspecify\\.annotations|" + root + ")\\.(?=[A-Z@])";
        return lines.map(line -> line.replaceAll(unwrittenPackages, ""))
                .sorted()
                .toList();
    }

    private static Stream<String> membersOf(Element owner) {
        return owner.getEnclosedElements().stream()
                .filter(Signatures::isVisible)
                .flatMap(member -> switch (member) {
                    case TypeElement type -> Stream.concat(Stream.of(type + ": " + describe(type)), membersOf(type));
                    case ExecutableElement method -> Stream.of(owner + "#" + describe(method));
                    case VariableElement field
                    when field.getKind().isField() -> Stream.of(owner + "#" + describe(field));
                    default -> Stream.empty();
                });
    }

    private static boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                || element.getModifiers().contains(Modifier.PROTECTED);
    }

    private static String describe(TypeElement type) {
        // A user's switch over a sealed type depends on the subtypes of the API, and not on the internal ones.
        Stream<? extends TypeMirror> subtypes = type.getPermittedSubclasses().stream()
                .filter(subtype ->
                        packageOf(((DeclaredType) subtype).asElement()).equals(packageOf(type)));
        return modifiers(type)
                + type.getKind().toString().toLowerCase(Locale.ROOT)
                + typeParameters(type)
                + list("(", type.getRecordComponents().stream().map(part -> part.asType() + " " + part), ")")
                + list(" extends ", supertypes(type), "")
                + list(" permits ", subtypes.map(TypeMirror::toString).sorted(), "");
    }

    private static String describe(ExecutableElement method) {
        boolean constructor = method.getKind() == ElementKind.CONSTRUCTOR;
        String parameters = list("", method.getParameters().stream().map(Element::asType), "");
        return (constructor ? "new" : method.getSimpleName())
                + "(" + (method.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + "): "
                + modifiers(method)
                + (method.getTypeParameters().isEmpty() ? "" : typeParameters(method) + " ")
                + (constructor ? requireNonNull(method.getEnclosingElement()).asType() : method.getReturnType())
                + list(" throws ", method.getThrownTypes().stream(), "");
    }

    /** A constant's value is part of the promise, because it is compiled into its users. */
    private static String describe(VariableElement field) {
        return field + ": " + modifiers(field) + field.asType()
                + list(" = ", Stream.ofNullable(field.getConstantValue()), "");
    }

    private static Stream<TypeMirror> supertypes(TypeElement type) {
        return Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .filter(supertype -> supertype.getKind() != TypeKind.NONE && !isObject(supertype));
    }

    private static String typeParameters(Parameterizable generic) {
        return list(
                "<",
                generic.getTypeParameters().stream()
                        .map(parameter -> parameter
                                + list(
                                        " extends ",
                                        parameter.getBounds().stream().filter(bound -> !isObject(bound)),
                                        "")),
                ">");
    }

    private static String modifiers(Element element) {
        return element.getModifiers().stream()
                .filter(modifier -> modifier != Modifier.PUBLIC)
                .map(modifier -> modifier + " ")
                .collect(joining());
    }

    private static boolean isObject(TypeMirror type) {
        return type.toString().equals(Object.class.getName());
    }

    private static Element packageOf(Element element) {
        return element.getKind() == ElementKind.PACKAGE
                ? element
                : packageOf(requireNonNull(element.getEnclosingElement()));
    }

    private static String list(String before, Stream<?> items, String after) {
        String joined = items.map(Object::toString).collect(joining(", "));
        return joined.isEmpty() ? "" : before + joined + after;
    }
}
