package dev.colonnade.core.section;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.spi.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The sections that other modules have added to one world. */
public final class Sections {
    private final List<Section> sections = new ArrayList<>();

    /** Makes snapshots, checkpoints and the hash cover a section, until the subscription ends. */
    public Subscription add(Section section) {
        if (has(section.name())) {
            throw CoreError.ALREADY_DEFINED.because(
                    "The world already saves a section '" + section.name() + "'.", "Remove that one first.");
        }
        sections.add(section);
        sections.sort(Comparator.comparing(Section::name));
        return () -> sections.remove(section);
    }

    public boolean has(String name) {
        return sections.stream().anyMatch(section -> section.name().equals(name));
    }

    /** Returns the sections in order of name. */
    public List<Section> all() {
        return List.copyOf(sections);
    }
}
