package dev.colonnade.json;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.World;
import dev.colonnade.json.read.SceneReader;
import dev.colonnade.json.text.Node;
import dev.colonnade.json.text.Parser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Entities described in JSON. A scene is an immutable value that belongs to no world, and names no class: its types,
 * relations and links are found by name in the world that it is loaded for.
 *
 * <p>A fault in a scene is a {@link ColonnadeException} with a {@link SceneError}, which gives the line and the path.
 */
public final class Scene {
    private final Node document;
    private final Migrations migrations;
    private final Map<String, Prefab> prefabs;
    private final Map<String, Entity> outsiders;

    private Scene(Node document, Migrations migrations, Map<String, Prefab> prefabs, Map<String, Entity> outsiders) {
        this.document = document;
        this.migrations = migrations;
        this.prefabs = prefabs;
        this.outsiders = outsiders;
    }

    /** Reads a file. */
    public static Scene read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (IOException e) {
            throw Parser.unreadable(file.toString(), e);
        }
    }

    /** Reads a stream to its end, and leaves it open. Errors call it by the given name. */
    public static Scene read(InputStream in, String name) {
        return of(Parser.read(Objects.requireNonNull(in, "in"), Objects.requireNonNull(name, "name")));
    }

    /** Reads a text. */
    public static Scene parse(String json) {
        return of(Parser.read(json));
    }

    private static Scene of(Node document) {
        return new Scene(document, Migrations.none(), Map.of(), Map.of());
    }

    /** Returns this scene, read through migrations in place of any earlier ones. */
    public Scene migratedBy(Migrations migrations) {
        return new Scene(document, Objects.requireNonNull(migrations, "migrations"), prefabs, outsiders);
    }

    /** Returns this scene with a prefab on which its entities can build, as in {@code "prefab": "tower"}. */
    public Scene withPrefab(String name, Prefab prefab) {
        return new Scene(document, migrations, with(prefabs, name, prefab), outsiders);
    }

    /** Returns this scene with a name for a living entity, at which its fields, edges and links can point. */
    public Scene withEntity(String name, Entity entity) {
        return new Scene(document, migrations, prefabs, with(outsiders, name, entity));
    }

    /**
     * Returns the scene as a prefab, whose root is its first entity. The world only tells what the names mean.
     *
     * @throws ColonnadeException for a fault in the scene, or if it has no entity
     */
    public Prefab toPrefab(World world) {
        return load(world)
                .orElseThrow(() -> document.fault(
                        SceneError.BAD_SCENE, "There is no entity to be a prefab's root.", "Add one to \"entities\"."));
    }

    /** Spawns all of the scene's entities or none, and returns those that have a name. */
    public Map<String, Entity> spawn(World world) {
        return load(world).map(world::spawnNamed).orElse(Map.of());
    }

    private Optional<Prefab> load(World world) {
        return new SceneReader(document, world, migrations.rules(), prefabs, outsiders).read();
    }

    private static <V> Map<String, V> with(Map<String, V> map, String name, V value) {
        Map<String, V> more = new HashMap<>(map);
        more.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(value, name));
        return more;
    }
}
