package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.spi.Section;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** What other modules read their sections from. {@code handles} gives the future handle of each stored slot. */
record SectionInput(Destination destination, PendingLoad pending, IntToLongFunction handles) implements Section.Input {
    /** Reads the rest of the snapshot, and has each of the world's sections prepare to apply its part. */
    void readSections(boolean importing) {
        Map<String, Section> waiting = new LinkedHashMap<>();
        destination.internals().sections.all().forEach(section -> waiting.put(section.name(), section));
        while (pending.in.hasMore()) {
            String name = readString();
            boolean perEntity = pending.in.readFlag();
            if (destination.migrations().dropsSection(name)) {
                pending.in.skipPart();
                continue;
            }
            Section section = waiting.remove(name);
            if (section != null) {
                pending.in.check(section.isPerEntity() == perEntity, "a section is of the wrong kind");
            }
            if ((importing && !perEntity) || (section == null && dropsUnknown())) {
                pending.in.skipPart();
            } else if (section == null) {
                throw Destination.mismatch(
                        "The snapshot has a section '" + name + "', which nothing in this world reads.",
                        "Create the world's schedule and install its states first, or leave the section out with "
                                + "migratedBy(Migrations.none().dropSection(\"" + name + "\")).");
            } else {
                pending.add(importing ? section.importFrom(this) : section.restore(this));
                pending.in.endPart();
            }
        }
        if (!importing) {
            waiting.values().forEach(section -> pending.add(section.reset()));
        }
    }

    @Override
    public int version() {
        return pending.in.version();
    }

    @Override
    public boolean hasMore() {
        return pending.in.hasMore();
    }

    @Override
    public Entity readEntity() {
        return Entity.fromLong(handles.applyAsLong(pending.readEntity()));
    }

    @Override
    public int readByte() {
        return pending.in.readByte();
    }

    @Override
    public int readCount(int limit) {
        return pending.in.readCount(limit);
    }

    @Override
    public long readLong() {
        return pending.in.readLong();
    }

    @Override
    public String readString() {
        return pending.in.readName();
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
        return pending.in.damaged(problem);
    }
}
