package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The descriptors of one world, and its component types by id. */
public final class TypeRegistry {
    public static final int MAX_COMPONENT_TYPES = 4096;

    /** Components, resources, events and services each have a space of their own for classes and for names. */
    private record Key(Class<?> kind, Object classOrName) {}

    private final Map<Key, Descriptor<?>> known = new HashMap<>();
    private final List<Descriptor<?>> descriptors = new ArrayList<>();
    private final List<ComponentType> components = new ArrayList<>();
    private @Nullable ComponentType[] byLayout = new ComponentType[0];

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
            throw CoreError.ALREADY_DEFINED.because(
                    namesake.type().getName() + " and " + descriptor.type().getName() + " are both named '"
                            + descriptor.name() + "'.",
                    "Define one of them with named(...) before its first use.");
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
        more.forEach(trial::define);
        more.forEach(this::define);
    }

    public List<Descriptor<?>> descriptors() {
        return List.copyOf(descriptors);
    }

    /** Returns the component types in order of id. */
    public List<ComponentType> components() {
        return Collections.unmodifiableList(components);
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
        return Shapes.of(type).layouts().stream().map(this::component).toList();
    }

    /** Returns the descriptor of the same kind and class as {@code defaults}, which it defines on first use. */
    @SuppressWarnings("unchecked") // The key holds the descriptor's class.
    public <D extends Descriptor<?>> D describedOr(D defaults) {
        Descriptor<?> descriptor = known.get(new Key(defaults.getClass(), defaults.type()));
        if (descriptor == null) {
            define(defaults);
            return defaults;
        }
        return (D) descriptor;
    }

    private ComponentType firstUse(Layout layout) {
        define(ComponentSpec.of(layout.type()));
        return components.getLast();
    }

    private void register(ComponentSpec<?> descriptor) {
        if (components.size() == MAX_COMPONENT_TYPES) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    descriptor.name() + " would be component type number " + (MAX_COMPONENT_TYPES + 1) + ".",
                    "Merge tags into an enum component.");
        }
        Layout layout = Shapes.layout(descriptor.type());
        if (layout.id() >= byLayout.length) {
            byLayout = Arrays.copyOf(byLayout, layout.id() + 16);
        }
        ComponentType type = new ComponentType(components.size(), layout, descriptor);
        byLayout[layout.id()] = type;
        components.add(type);
    }
}
