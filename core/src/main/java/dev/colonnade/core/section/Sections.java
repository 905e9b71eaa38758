package dev.colonnade.core.section;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.spi.Section;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The sections that other modules have added to one world. */
public final class Sections {
    private final Map<String, Section> byName = new TreeMap<>();

    /** Makes snapshots, checkpoints and the hash cover a section, until the subscription ends. */
    @SuppressWarnings("ReferenceEquality") // A later section of the same name must stay.
    public Subscription add(Section section) {
        if (has(section.name())) {
            throw CoreError.ALREADY_DEFINED.because(
                    "The world already saves a section '" + section.name() + "'.", "Remove that one first.");
        }
        byName.put(section.name(), section);
        return () -> {
            if (byName.get(section.name()) == section) {
                byName.remove(section.name());
            }
        };
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    /** Returns the sections in order of name. */
    public List<Section> all() {
        return List.copyOf(byName.values());
    }
}
