package dev.colonnade.json;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.json.text.Printer;
import dev.colonnade.json.write.Names;
import dev.colonnade.json.write.Outline;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a world's entities as the text of a {@link Scene}. It is immutable: each setting returns a new writer. */
public final class SceneWriter {
    private final World world;
    private final Map<String, Entity> names;
    private final boolean cutsLooseEnds;

    private SceneWriter(World world, Map<String, Entity> names, boolean cutsLooseEnds) {
        this.world = world;
        this.names = names;
        this.cutsLooseEnds = cutsLooseEnds;
    }

    /** Returns a writer of a world's entities. */
    public static SceneWriter of(World world) {
        return new SceneWriter(Objects.requireNonNull(world, "world"), Map.of(), false);
    }

    /**
     * Gives entities names, such as those that {@link Scene#spawn} returned. Others are numbered if something points at
     * them. A named entity that is pointed at but not written must be given to {@link Scene#withEntity}.
     */
    public SceneWriter naming(Map<String, Entity> names) {
        return new SceneWriter(world, Map.copyOf(names), cutsLooseEnds);
    }

    /** Leaves out the edges and links to entities that are neither written nor named, and writes their handles as none. */
    public SceneWriter cuttingLooseEnds() {
        return new SceneWriter(world, names, true);
    }

    /**
     * Returns some entities as JSON, with one component to a line. Transient types are left out.
     *
     * @throws ColonnadeException {@link SceneError#LOOSE_END} if one points at an entity that is neither written nor
     *     named, {@link CoreError#NO_CODEC} for a field that cannot be saved, or {@link CoreError#DEAD_ENTITY}
     */
    public String write(List<Entity> entities) {
        List<Entity> written = List.copyOf(entities);
        return Printer.print(new Outline(world, written, new Names(world, written, names, cutsLooseEnds)).document());
    }
}
