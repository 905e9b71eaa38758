package dev.colonnade.states.table;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.spi.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/** A machine's names as a snapshot holds them, and what its stored indices mean to the machine of today. */
public final class StoredVariants {
    /** Stands for a variant that no longer exists, when the user asked for those to be dropped. */
    public static final int DROPPED = -1;

    public final String machine;

    private final Section.Input in;
    private final List<String> stored = new ArrayList<>();
    private final int[] indices;
    private final List<String> known;

    private StoredVariants(Section.Input in, List<Variants<?>> machines) {
        this.in = in;
        this.machine = in.typeName(in.readString());
        for (int count = in.readCount(Variants.MAX); count > 0; count--) {
            stored.add(in.constantName(machine, in.readString()));
        }
        known = machines.stream()
                .filter(each -> each.machine().equals(machine))
                .findAny()
                .map(Variants::names)
                .orElse(List.of());
        if (known.isEmpty() && !in.dropsUnknown()) {
            throw CoreError.SNAPSHOT_MISMATCH.because(
                    "The snapshot holds the state machine '" + machine + "', but this world has only "
                            + machines.stream().map(Variants::machine).toList() + ".",
                    "Install it first, or use Migrations.renameType or dropUnknown.");
        }
        indices = stored.stream().mapToInt(known::indexOf).toArray();
    }

    /**
     * Reads a count, and that many machines: each what {@link #write} wrote, then a body. They are returned by name,
     * and every one is among those known, unless it is to be dropped.
     */
    public static <B> Map<String, B> readAll(
            Section.Input in, List<Variants<?>> known, Function<StoredVariants, B> body) {
        Map<String, B> bodies = new HashMap<>();
        for (int count = in.readCount(Integer.MAX_VALUE); count > 0; count--) {
            StoredVariants names = new StoredVariants(in, known);
            if (bodies.put(names.machine, body.apply(names)) != null) {
                throw in.damaged("it holds machine '" + names.machine + "' twice");
            }
        }
        return bodies;
    }

    public static void write(Section.Output out, Variants<?> variants) {
        out.writeString(variants.machine());
        out.writeInt(variants.size());
        variants.names().forEach(out::writeString);
    }

    /** Reads a variant of the machine itself, or of an entity, and returns its index today or {@link #DROPPED}. */
    public int readVariant(@Nullable Entity owner) {
        int index = in.readByte();
        if (index >= indices.length) {
            throw in.damaged("machine '" + machine + "' has no variant number " + index);
        }
        if (indices[index] == DROPPED && !in.dropsUnknown()) {
            throw CoreError.SNAPSHOT_MISMATCH.because(
                    "The snapshot uses the variant '" + stored.get(index) + "' of '" + machine + "'"
                            + (owner == null ? "" : " on " + owner) + ", but its variants are now " + known + ".",
                    "Use Migrations.renameConstant, with the field \"value\", or dropUnknown.");
        }
        return indices[index];
    }

    /** Reads an entity that this machine has not listed before. A bitset would cost each machine the whole world. */
    public Entity readEntity(IntHashSet listed) {
        Entity entity = in.readEntity();
        if (!listed.add(entity.index())) {
            throw in.damaged("machine '" + machine + "' lists " + entity + " twice");
        }
        return entity;
    }
}
