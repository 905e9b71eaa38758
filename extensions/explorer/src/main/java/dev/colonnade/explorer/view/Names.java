package dev.colonnade.explorer.view;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.World;
import java.util.List;

/** Finds what the page names. A field's key is its component's name, a slash and its path, which has no slash. */
public final class Names {
    private Names() {}

    public static Field field(World world, String key) {
        int slash = key.lastIndexOf('/');
        if (slash < 0) {
            throw unknown("field", key);
        }
        return component(world, key.substring(0, slash)).field(key.substring(slash + 1));
    }

    public static ColonnadeException unknown(String kind, String name) {
        return CoreError.INVALID_ARGUMENT.because("There is no " + kind + " '" + name + "'.", "Choose another.");
    }

    static String key(Component<?> type, Field field) {
        return type.name() + "/" + field.path();
    }

    static Component<?> component(World world, String name) {
        return world.component(name).orElseThrow(() -> unknown("component", name));
    }

    static List<Component<?>> components(World world) {
        return world.descriptors().stream()
                .filter(Component.class::isInstance)
                .<Component<?>>map(descriptor -> (Component<?>) descriptor)
                .toList();
    }
}
