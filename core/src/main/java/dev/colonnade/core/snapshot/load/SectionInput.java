package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.spi.Section;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** What other modules read their sections from. {@code handles} gives the future handle of each stored slot. */
record SectionInput(Destination destination, Stage stage, IntToLongFunction handles) implements Section.Input {
    /** Reads the rest of the snapshot, and stages what each of the world's sections makes of it. */
    void readSections(boolean importing) {
        Map<String, Section> waiting = new LinkedHashMap<>();
        destination.host().sections().forEach(section -> waiting.put(section.name(), section));
        while (stage.in.hasMore()) {
            String name = readString();
            boolean perEntity = stage.in.readFlag();
            if (destination.migrations().dropsSection(name)) {
                stage.in.skipPart();
                continue;
            }
            Section section = waiting.remove(name);
            if (section != null) {
                stage.in.check(section.isPerEntity() == perEntity, "a section is of the wrong kind");
            }
            if ((importing && !perEntity) || (section == null && dropsUnknown())) {
                stage.in.skipPart();
            } else if (section == null) {
                throw Destination.mismatch(
                        "The snapshot has a section '" + name + "', which nothing in this world reads.",
                        "Create the world's schedule and install its states first, or leave the section out with "
                                + "migratedBy(Migrations.none().dropSection(\"" + name + "\")).");
            } else {
                stage.add(importing ? section.importFrom(this) : section.restore(this));
                stage.in.endPart();
            }
        }
        if (!importing) {
            waiting.values().forEach(section -> stage.add(section.reset()));
        }
    }

    @Override
    public int version() {
        return stage.in.version();
    }

    @Override
    public Entity readEntity() {
        return Entity.fromLong(handles.applyAsLong(stage.readEntity()));
    }

    @Override
    public int readByte() {
        return stage.in.readByte();
    }

    @Override
    public int readCount(int limit) {
        return stage.in.readCount(limit);
    }

    @Override
    public long readLong() {
        return stage.in.readLong();
    }

    @Override
    public String readString() {
        return stage.in.readName();
    }

    @Override
    public boolean dropsUnknown() {
        return destination.migrations().dropsUnknown();
    }

    @Override
    public String constantName(String type, String stored) {
        return destination.migrations().constantName(type, "value", stored);
    }

    @Override
    public String typeName(String stored) {
        return destination.migrations().typeName(stored);
    }

    @Override
    public ColonnadeException damaged(String problem) {
        return stage.in.damaged(problem);
    }
}
