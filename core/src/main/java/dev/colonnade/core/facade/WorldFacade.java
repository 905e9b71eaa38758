package dev.colonnade.core.facade;

import static dev.colonnade.core.type.PackedValues.ABSENT;

import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Component;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Edges;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Hierarchy;
import dev.colonnade.core.Hooks;
import dev.colonnade.core.Link;
import dev.colonnade.core.Links;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resources;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Spawner;
import dev.colonnade.core.World;
import dev.colonnade.core.command.Playback;
import dev.colonnade.core.command.StandaloneBuffer;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.mutation.ColumnSpawn;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.mutation.Mutator;
import dev.colonnade.core.prefab.Members;
import dev.colonnade.core.prefab.PrefabSpec;
import dev.colonnade.core.prefab.Template;
import dev.colonnade.core.selection.EntityReader;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.system.HasInternals;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Mix;
import dev.colonnade.memory.Varargs;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The world. */
public final class WorldFacade extends EntityReader implements World, HasInternals {
    private static final Object[] NO_OVERRIDES = {};

    public final Engine engine;
    private final Guard guard;
    private final Mutator mutator;
    private final EntityWriter writer;
    private final Playback playback;
    private final WorldInternals internals;
    private final Resources resources;

    WorldFacade(Engine engine, boolean strictCommands) {
        super(engine.storage, engine.relations);
        this.engine = engine;
        this.guard = engine.storage.guard;
        this.mutator = engine.mutator;
        this.writer = engine.writer;
        this.playback = new Playback(this, engine.storage, mutator, writer, engine.templates, strictCommands);
        this.internals = new WorldInternals(engine, playback);
        this.resources = new ResourcesFacade(engine);
    }

    @Override
    public WorldInternals internals() {
        return internals;
    }

    @Override
    public void define(Descriptor<?> descriptor) {
        guard.checkWritable();
        storage.types.define(descriptor);
    }

    @Override
    public void define(Object... typesAndRelations) {
        guard.checkWritable();
        Definitions.add(engine, Varargs.copy(typesAndRelations, "typesAndRelations"));
    }

    @Override
    public void undefine(Class<?>... types) {
        internals.checkBetweenFrames("undefine a type");
        storage.types.undefine(new LinkedHashSet<>(Varargs.copy(types, "types")));
    }

    @Override
    public List<Descriptor<?>> descriptors() {
        checkUsable();
        return storage.types.descriptors();
    }

    @Override
    public Optional<Component<?>> component(String name) {
        Objects.requireNonNull(name, "name");
        return descriptors().stream()
                .filter(each -> each instanceof Component && each.name().equals(name))
                .findFirst()
                .map(each -> (Component<?>) each);
    }

    @Override
    public List<Component<?>> componentsOf(Entity entity) {
        checkUsable();
        int location = storage.require(entity.toLong());
        return Stream.concat(
                        storage.chunks.at(location).format.types.stream(),
                        storage.sparseTables().stream()
                                .filter(table -> table.locationOf(entity.index()) >= 0)
                                .map(table -> table.type))
                .sorted(Comparator.comparing(ComponentType::name))
                .<Component<?>>map(type -> type.descriptor)
                .toList();
    }

    @Override
    public Entity spawn(Object component) {
        guard.checkWritable();
        return Entity.fromLong(writer.spawnOne(component));
    }

    @Override
    public Entity spawn(Object first, Object second) {
        guard.checkWritable();
        return Entity.fromLong(writer.spawnTwo(first, second));
    }

    @Override
    public Entity spawn(Record first, Object second, Object third) {
        return spawnUpToSix(first, second, third, ABSENT, ABSENT, ABSENT);
    }

    @Override
    public Entity spawn(Record first, Object second, Object third, Object fourth) {
        return spawnUpToSix(first, second, third, fourth, ABSENT, ABSENT);
    }

    @Override
    public Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth) {
        return spawnUpToSix(first, second, third, fourth, fifth, ABSENT);
    }

    @Override
    public Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        return spawnUpToSix(first, second, third, fourth, fifth, sixth);
    }

    @Override
    public Entity spawn(Object... components) {
        Objects.requireNonNull(components, "components");
        guard.checkWritable();
        return Entity.fromLong(writer.spawnAll(components));
    }

    @Override
    public Entity spawn(Prefab prefab) {
        return spawn(prefab, NO_OVERRIDES);
    }

    @Override
    public Entity spawn(Prefab prefab, Object override) {
        guard.checkWritable();
        return Entity.fromLong(engine.templates.spawnWithOne(PrefabSpec.templateOf(prefab), override)[0]);
    }

    @Override
    public Entity spawn(Prefab prefab, Object... overrides) {
        guard.checkWritable();
        return Entity.fromLong(engine.templates.spawn(PrefabSpec.templateOf(prefab), overrides)[0]);
    }

    @Override
    public Map<String, Entity> spawnNamed(Prefab prefab, Object... overrides) {
        guard.checkWritable();
        Template template = PrefabSpec.templateOf(prefab);
        return Members.byName(template, engine.templates.spawn(template, overrides));
    }

    @Override
    public List<Entity> spawnMany(int count, Prefab prefab) {
        guard.checkWritable();
        return engine.templates.spawnMany(count, PrefabSpec.templateOf(prefab), null);
    }

    @Override
    public List<Entity> spawnMany(int count, Prefab prefab, IntFunction<?> overrides) {
        Objects.requireNonNull(overrides, "overrides");
        guard.checkWritable();
        return engine.templates.spawnMany(count, PrefabSpec.templateOf(prefab), overrides);
    }

    @Override
    public Entity copy(Entity entity, Object... overrides) {
        guard.checkWritable();
        return Entity.fromLong(engine.templates.spawn(engine.templates.copyOf(entity.toLong()), overrides)[0]);
    }

    @Override
    public <T> void spawnMany(int count, Class<T> type, IntFunction<? extends T> values) {
        mutator.spawnMany(count, Objects.requireNonNull(type, "type"), Objects.requireNonNull(values, "values"));
    }

    @Override
    public List<Entity> spawnColumns(List<? extends Class<?>> types, Consumer<Spawner> source) {
        guard.checkWritable();
        return ColumnSpawn.run(
                engine.access,
                mutator,
                List.copyOf(Objects.requireNonNull(types, "types")),
                Objects.requireNonNull(source, "source"));
    }

    @Override
    public void set(Entity entity, Field field, @Nullable Object value) {
        set(entity, field.withValue(get(entity, field.component()), value));
    }

    @Override
    public void set(Entity entity, Object component) {
        guard.checkWritable();
        guard.checkNotReplicated("set a component directly");
        writer.set(entity.toLong(), component);
    }

    @Override
    public boolean remove(Entity entity, Class<?> type) {
        guard.checkWritable();
        return writer.remove(entity.toLong(), type);
    }

    @Override
    public boolean despawn(Entity entity) {
        return writer.despawn(entity.toLong());
    }

    @Override
    public Selection select(Query query) {
        checkUsable();
        return engine.selections.of(query);
    }

    @Override
    public void emit(Object event) {
        Objects.requireNonNull(event, "event");
        guard.checkWritable();
        if (internals.threadContext(0).isInSystem()) {
            internals.threadContext(0).emit(event);
        } else {
            engine.streams.of(Shapes.layout(Shapes.classOf(event))).publish(event);
        }
    }

    @Override
    public void trigger(Entity entity, Object event) {
        guard.checkWritable();
        engine.observers.trigger(entity.toLong(), event, null);
    }

    @Override
    public void trigger(Entity entity, Object event, Relation hierarchy) {
        guard.checkWritable();
        engine.observers.trigger(entity.toLong(), event, Objects.requireNonNull(hierarchy, "hierarchy"));
    }

    @Override
    public Resources resources() {
        checkUsable();
        return resources;
    }

    @Override
    public Hierarchy hierarchy() {
        return hierarchy(Relation.PARENT);
    }

    @Override
    public Hierarchy hierarchy(Relation hierarchy) {
        return new HierarchyFacade(edgesOf(hierarchy));
    }

    @Override
    public Edges edges(Relation relation) {
        return edgesOf(relation);
    }

    @Override
    public <T> Links<T> links(Link<T> link) {
        checkUsable();
        var _ = engine.relations.of(link);
        return new LinksFacade<>(engine, link);
    }

    @Override
    public List<Relation> relations() {
        checkUsable();
        return engine.relations.tables().stream().map(table -> table.relation).toList();
    }

    @Override
    public List<Link<?>> linkTypes() {
        checkUsable();
        return engine.relations.linkTables().stream()
                .<Link<?>>map(table -> table.link)
                .toList();
    }

    @Override
    public Hooks hooks() {
        checkUsable();
        return new HooksFacade(mutator.hooks, mutator.edgeHooks, engine.relations, engine.observers, guard);
    }

    @Override
    public CommandBuffer newCommandBuffer() {
        checkUsable();
        return new StandaloneBuffer(playback, guard);
    }

    @Override
    public RandomGenerator newRandom(String name) {
        checkUsable();
        return new SplittableRandom(Mix.of(engine.seed, Objects.requireNonNull(name, "name")));
    }

    @Override
    public void reseed(long seed) {
        guard.checkStructural("change the seed", "Do that between frames.");
        engine.seed = seed;
    }

    @Override
    public Stats stats() {
        checkUsable();
        return new WorldStatistics(
                storage.entityCount(),
                storage.archetypes.size(),
                storage.pool.reservedBytes(),
                storage.hasBudget() ? storage.scratch.reservedBytes() : 0,
                playback.skipped,
                engine.seed);
    }

    @Override
    public void clear() {
        engine.clear();
    }

    @Override
    public void shrink() {
        mutator.perform("shrink the world", internals::shrink);
    }

    @Override
    public void close() {
        internals.close();
    }

    @Override
    protected void checkUsable() {
        guard.checkReachable();
    }

    @Override
    protected ComponentType permit(Layout layout, int location) {
        return permitAny(layout);
    }

    private Entity spawnUpToSix(Object first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        guard.checkWritable();
        return Entity.fromLong(writer.spawnUpToSix(first, second, third, fourth, fifth, sixth));
    }

    private EdgesFacade edgesOf(Relation relation) {
        checkUsable();
        return new EdgesFacade(mutator.edges(relation));
    }
}
