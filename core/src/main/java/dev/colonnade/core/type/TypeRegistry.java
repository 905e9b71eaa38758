package dev.colonnade.core.type;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Subscription;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The descriptors of one world, and its component types by id. */
public final class TypeRegistry {
    public static final int MAX_COMPONENT_TYPES = 4096;

    /** Components, resources, events and services each have a space of their own for classes and for names. */
    private record Key(Class<?> kind, Object classOrName) {
        // A record's own methods take long to link, which would slow a program's start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.kind == kind && key.classOrName.equals(classOrName);
        }

        @Override
        public int hashCode() {
            return 31 * kind.hashCode() + classOrName.hashCode();
        }
    }

    private final Map<Key, Descriptor<?>> known = new HashMap<>();
    private final List<Descriptor<?>> descriptors = new ArrayList<>();
    private final List<ComponentType> components = new ArrayList<>();
    private final List<ComponentType> expiring = new ArrayList<>();
    private final List<ComponentType> indexed = new ArrayList<>();
    private @Nullable ComponentType[] byLayout = new ComponentType[0];

    private final Set<TypeUser> users = new LinkedHashSet<>();

    /** The ids of undefined component types, which new ones take first. */
    private final BitSet vacantIds = new BitSet();

    /** The descriptors that a first use brought. */
    private final Set<Descriptor<?>> assumed = Collections.newSetFromMap(new IdentityHashMap<>());

    private int generation;
    private @Nullable ComponentType identity;

    /** Whether something has been built on the identity, or on the lack of one. */
    private boolean identityFixed;

    /** Holds the place of an undefined component type. */
    private record Vacant() {}

    public void define(Descriptor<?> descriptor) {
        Key byClass = new Key(descriptor.getClass(), descriptor.type());
        Key byName = new Key(descriptor.getClass(), descriptor.name());
        if (known.containsKey(byClass)) {
            throw CoreError.ALREADY_DEFINED.because(
                    descriptor.type().getName() + " is already defined or in use in this world.",
                    "Define it once, right after creating the world.");
        }
        Descriptor<?> namesake = known.get(byName);
        if (namesake != null) {
            throw clash(namesake.type(), descriptor);
        }
        if (descriptor instanceof ComponentSpec<?> component) {
            register(component);
        }
        known.put(byClass, descriptor);
        known.put(byName, descriptor);
        descriptors.add(descriptor);
    }

    /** Defines all or none. */
    public void defineAll(List<Descriptor<?>> more) {
        // A trial meets every refusal, also those among the new ones, before anything here has changed.
        TypeRegistry trial = new TypeRegistry();
        trial.known.putAll(known);
        trial.components.addAll(components);
        trial.vacantIds.or(vacantIds);
        trial.identity = identity;
        trial.identityFixed = identityFixed;
        more.forEach(trial::define);
        more.forEach(this::define);
    }

    /** Forgets every descriptor of some classes, or throws and forgets none. */
    public void undefine(Set<Class<?>> types) {
        for (Class<?> type : types) {
            boolean defined = descriptors.stream().anyMatch(descriptor -> descriptor.type() == type);
            useOf(type, types).filter(_ -> defined).ifPresent(use -> {
                throw CoreError.INVALID_ARGUMENT.because(
                        type.getName() + " cannot be undefined, because it is in use.", use + ".");
            });
        }
        if (identity != null && types.contains(identity.layout.type())) {
            throw CoreError.INVALID_ARGUMENT.because(
                    identity.name() + " cannot be undefined, because it is the identity.", "Leave it out.");
        }
        generation++;
        users.forEach(user -> user.forget(types));
        for (ComponentType type : componentsAmong(types)) {
            byLayout[type.layout.id()] = null;
            expiring.remove(type);
            indexed.remove(type);
            components.set(
                    type.id, new ComponentType(type.id, Shapes.layout(Vacant.class), ComponentSpec.of(Vacant.class)));
            vacantIds.set(type.id);
        }
        known.values().removeIf(descriptor -> types.contains(descriptor.type()));
        descriptors.removeIf(descriptor -> types.contains(descriptor.type()));
        assumed.removeIf(descriptor -> types.contains(descriptor.type()));
        Shapes.releaseUnloadable();
    }

    /** Says what keeps a type from being undefined together with some others. */
    public Optional<String> useOf(Class<?> type, Set<Class<?>> others) {
        Stream<String> requirements = components.stream()
                .filter(other -> !others.contains(other.layout.type())
                        && other.descriptor.required().stream().anyMatch(type::isInstance))
                .map(other -> "Undefine " + other.name() + " too, which requires it");
        return Stream.concat(users.stream().flatMap(user -> user.useOf(type).stream()), requirements)
                .findFirst();
    }

    /** Gives a user its say in {@link #undefine}, until the subscription ends. */
    public Subscription addUser(TypeUser user) {
        users.add(user);
        return () -> users.remove(user);
    }

    public Set<TypeUser> users() {
        return Collections.unmodifiableSet(users);
    }

    /** Returns whether a descriptor came with its type's first use, and not from a definition. */
    public boolean wasAssumed(Descriptor<?> descriptor) {
        return assumed.contains(descriptor);
    }

    /** Returns a number that changes whenever types are undefined. */
    public int generation() {
        return generation;
    }

    /** Returns whether a type has not been undefined, after which its id may be another's. */
    public boolean isDefined(ComponentType type) {
        return peek(type.layout) == type;
    }

    /** Returns the component types of those classes that have one. */
    public List<ComponentType> componentsAmong(Set<Class<?>> types) {
        return components.stream()
                .filter(type -> types.contains(type.layout.type()))
                .toList();
    }

    public List<Descriptor<?>> descriptors() {
        return List.copyOf(descriptors);
    }

    /** Returns the component types in order of id. An undefined one's place is held by one that no entity has. */
    public List<ComponentType> components() {
        return Collections.unmodifiableList(components);
    }

    /** Returns the identity component, if there is one. It is safe on workers. */
    public @Nullable ComponentType identity() {
        return identity;
    }

    /** As {@link #identity}, and refuses to define one from now on. */
    public @Nullable ComponentType fixIdentity() {
        identityFixed = true;
        return identity;
    }

    /** Returns the component types that have an indexed field. */
    public List<ComponentType> indexed() {
        return indexed;
    }

    /** Returns the types that expire, in order of name. */
    public List<ComponentType> expiring() {
        return expiring;
    }

    /** Returns a component type if it is in use. Unlike the other methods, it is safe on workers. */
    public @Nullable ComponentType peek(Layout layout) {
        return layout.id() < byLayout.length ? byLayout[layout.id()] : null;
    }

    /** Returns a component type, which gets the default descriptor on first use. */
    public ComponentType component(Layout layout) {
        ComponentType type = peek(layout);
        return type != null ? type : firstUse(layout);
    }

    public ComponentType component(Class<?> type) {
        return component(Shapes.layout(type));
    }

    /** Returns the component types that a class stands for: itself, or a bundle's members. */
    public List<ComponentType> expand(Class<?> type) {
        List<ComponentType> members = new ArrayList<>();
        for (Layout layout : Shapes.of(type).layouts()) {
            members.add(component(layout));
        }
        return List.copyOf(members);
    }

    /** Returns the descriptor of the same kind and class as {@code defaults}, which it defines on first use. */
    @SuppressWarnings("unchecked") // The key holds the descriptor's class.
    public <D extends Descriptor<?>> D describedOr(D defaults) {
        Descriptor<?> descriptor = known.get(new Key(defaults.getClass(), defaults.type()));
        if (descriptor == null) {
            define(defaults);
            assumed.add(defaults);
            return defaults;
        }
        return (D) descriptor;
    }

    private ComponentType firstUse(Layout layout) {
        var _ = describedOr(ComponentSpec.of(layout.type()));
        return Objects.requireNonNull(peek(layout));
    }

    private void register(ComponentSpec<?> descriptor) {
        if (vacantIds.isEmpty() && components.size() == MAX_COMPONENT_TYPES) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    descriptor.name() + " would be component type number " + (MAX_COMPONENT_TYPES + 1) + ".",
                    "Merge tags into an enum component.");
        }
        if (descriptor.isIdentity()) {
            checkIdentity(descriptor);
        }
        Layout layout = Shapes.layout(descriptor.type());
        if (layout.id() >= byLayout.length) {
            byLayout = Arrays.copyOf(byLayout, layout.id() + 16);
        }
        ComponentType type = new ComponentType(
                vacantIds.isEmpty() ? components.size() : vacantIds.nextSetBit(0), layout, descriptor);
        byLayout[layout.id()] = type;
        identity = descriptor.isIdentity() ? type : identity;
        if (descriptor.lifecycle().expiry() != Lifecycle.NEVER) {
            expiring.add(type);
            expiring.sort(Comparator.comparing(ComponentType::name));
        }
        if (type.written != null) {
            indexed.add(type);
        }
        if (type.id == components.size()) {
            components.add(type);
        } else {
            components.set(type.id, type);
            vacantIds.clear(type.id);
        }
    }

    private void checkIdentity(ComponentSpec<?> descriptor) {
        String refusal = descriptor.name() + " cannot be the identity, because ";
        if (identity != null) {
            throw CoreError.ALREADY_DEFINED.because(refusal + identity.name() + " is.", "A world has one.");
        }
        if (identityFixed) {
            throw CoreError.ALREADY_DEFINED.because(
                    refusal + "the world has systems, a grid or a lattice.",
                    "Define it right after creating the world.");
        }
        if (descriptor.isSparse() || descriptor.isTransient()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    refusal + "it is sparse or not saved.", "Drop sparse() and notSaved().");
        }
    }

    private static ColonnadeException clash(Class<?> namesake, Descriptor<?> descriptor) {
        Class<?> type = descriptor.type();
        String clash = namesake.getName() + " and " + type.getName() + " are both named '" + descriptor.name() + "'.";
        if (Objects.equals(namesake.getClassLoader(), type.getClassLoader())) {
            return CoreError.ALREADY_DEFINED.because(clash, "Define one of them with named(...) before its first use.");
        }
        return CoreError.ALREADY_DEFINED.because(
                clash + " They come from two class loaders, " + namesake.getClassLoader() + " and "
                        + type.getClassLoader() + ".",
                "To reload a type, first pass the old class to world.undefine. To use both, define one with named(...).");
    }
}
