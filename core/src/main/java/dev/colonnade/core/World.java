package dev.colonnade.core;

import dev.colonnade.core.facade.WorldBuilder;
import dev.colonnade.core.facade.WorldFacade;
import dev.colonnade.core.facade.WorldStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Holds entities and their components, off the heap. Close it to free that memory at once; any later use throws.
 * The garbage collector frees that of a world that was dropped.
 *
 * <p>A world belongs to one thread at a time, and may move between threads between frames. An operation that is
 * refused, with a {@link ColonnadeException}, changes nothing. Structural changes (spawning, despawning, adding or
 * removing a component, editing an edge) are refused during iteration and inside systems, which use {@link Commands}.
 * While worker systems run, its methods throw {@link CoreError#UNDECLARED_ACCESS}: they use their tick or frame.
 *
 * <p>What a world returns, such as a {@link Selection} or its {@link Resources}, follows the same rules, and may be
 * kept for as long as the world is open.
 */
public sealed interface World extends Lookup, AutoCloseable permits WorldFacade {
    /** Creates an empty world with seed 0 and no memory budget. */
    static World create() {
        return builder().build();
    }

    /** Starts configuring a world. */
    static Builder builder() {
        return new WorldBuilder();
    }

    /**
     * Says how to treat a type. It must come before the type's first use in this world, which includes a query.
     *
     * @throws ColonnadeException {@link CoreError#ALREADY_DEFINED} if the type is defined or in use, or another of its
     *     kind has the name
     */
    void define(Descriptor<?> descriptor);

    /**
     * Makes many types and relations known, all or none, as a {@link Snapshot} needs them to be. Each argument is a
     * {@link Descriptor}, a {@link Relation}, a {@link Link}, or the class of a component or a bundle. A class gets the default
     * descriptor. A class or a relation that the world already knows is left as it is.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} for an argument of another kind, or as {@link
     *     #define(Descriptor)}
     */
    void define(Object... typesAndRelations);

    /**
     * Forgets types that nothing uses, all or none, so that their names are free and their classes can be unloaded. A
     * class that the world does not know is ignored. A kept {@link Selection} that names one of them expires.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if an entity, a resource, a hook or a system's
     *     declaration uses one, or a {@link Checkpoint} is open; {@link CoreError#STRUCTURAL_CHANGE} during a frame
     */
    void undefine(Class<?>... types);

    /** Returns the descriptors of all types defined or used so far, in that order. */
    List<Descriptor<?>> descriptors();

    /** Returns the descriptor of the component type with this name, if the world knows one. */
    Optional<Component<?>> component(String name);

    /**
     * Returns the descriptors of an entity's components, sparse ones too, in order of name.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY} if the entity is not alive
     */
    List<Component<?>> componentsOf(Entity entity);

    /** Creates an entity with one component or bundle. */
    Entity spawn(Object component);

    /** Creates an entity with two components or bundles. */
    Entity spawn(Object first, Object second);

    /** Creates an entity with three components or bundles. */
    Entity spawn(Record first, Object second, Object third);

    /** Creates an entity with four components or bundles. */
    Entity spawn(Record first, Object second, Object third, Object fourth);

    /** Creates an entity with five components or bundles. */
    Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth);

    /** Creates an entity with six components or bundles. */
    Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth, Object sixth);

    /**
     * Creates an entity with any number of components or bundles. The forms for up to six do the same, and let the JIT
     * keep the records off the heap.
     *
     * @throws ColonnadeException {@link CoreError#NOT_A_COMPONENT} for a value of another class,
     *     {@link CoreError#INVALID_ARGUMENT} for two of one type, or {@link CoreError#INVALID_VALUE} if a validator
     *     refuses one
     */
    Entity spawn(Object... components);

    /**
     * Creates all of a prefab's members or, if refused, none, and returns the root. Hooks fire once all of them stand.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} for a name that is unknown or ambiguous, {@link
     *     CoreError#INVALID_EDGE}, or {@link CoreError#DEAD_ENTITY} for an edge to an entity that is not alive
     */
    Entity spawn(Prefab prefab);

    /** Spawns a prefab whose root also gets a component or a bundle, in place of any of that type. */
    Entity spawn(Prefab prefab, Object override);

    /** Spawns a prefab whose root also gets some components or bundles, in place of any of those types. */
    Entity spawn(Prefab prefab, Object... overrides);

    /** Spawns a prefab, and returns its members by name. Ambiguous names are left out. */
    Map<String, Entity> spawnNamed(Prefab prefab, Object... overrides);

    /** Spawns a prefab many times, all or none, and returns the roots. */
    List<Entity> spawnMany(int count, Prefab prefab);

    /** As {@link #spawnMany(int, Prefab)}, with an override of the same types for each of 0 to {@code count - 1}. */
    List<Entity> spawnMany(int count, Prefab prefab, IntFunction<?> overrides);

    /**
     * Copies an entity and its descendants, all or none, and returns the copy, which also gets the overrides. Fields and
     * edges that point among the originals point among the copies. Others are kept, so the copy has the same parent.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY}, or {@link CoreError#NO_CODEC} for a reference that
     *     cannot be copied
     */
    Entity copy(Entity entity, Object... overrides);

    /**
     * Creates many entities, all or none, from a function of 0 to {@code count - 1}.
     *
     * @param type a component, or a bundle without optional members
     */
    <T> void spawnMany(int count, Class<T> type, IntFunction<? extends T> values);

    /**
     * Creates any number of entities, all or none, from the batches of columns that a callback adds. They come alive, and
     * their hooks fire, when it returns. Until then the world can be read, but its structure cannot change.
     *
     * @param types the components that every entity gets; a bundle stands for all its members, optional ones too
     * @return the handles, in the order of the rows
     */
    List<Entity> spawnColumns(List<? extends Class<?>> types, Consumer<Spawner> source);

    /**
     * Replaces one field of a component that an entity has, through the constructor and the validator. A number may be of
     * any type that converts exactly.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_VALUE} if the value does not fit or is refused, or as {@link
     *     #get(Entity, Class)}
     */
    void set(Entity entity, Field field, @Nullable Object value);

    /**
     * Adds or replaces a component, or each of a bundle's. An empty optional member is left as it is.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY}, or {@link CoreError#INVALID_VALUE} if a validator
     *     refuses the value
     */
    void set(Entity entity, Object component);

    /**
     * Removes a component, or each of a bundle's, and returns whether there was any to remove.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY} if the entity is not alive
     */
    boolean remove(Entity entity, Class<?> type);

    /** Destroys an entity and its descendants, children first, and returns whether it was alive. */
    boolean despawn(Entity entity);

    /** Returns the live result of a query. One with {@code added} or {@code changed} works only inside a system. */
    Selection select(Query query);

    /** Publishes an event: a record or an enum. Inside a system, it is published when the system succeeds. */
    void emit(Object event);

    /**
     * Calls the {@linkplain Hooks#on observers} of an event, a record or an enum, at once. Systems use {@link Commands}.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY} if the entity is not alive
     */
    void trigger(Entity entity, Object event);

    /** Triggers an event at an entity and then at each of its ancestors, until an observer stops it. */
    void trigger(Entity entity, Object event, Relation hierarchy);

    /** Returns the world's resources. */
    Resources resources();

    /** Returns the built-in hierarchy. */
    Hierarchy hierarchy();

    /**
     * Returns the edges of any hierarchy.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} for a general relation
     */
    Hierarchy hierarchy(Relation hierarchy);

    /** Returns the edges of a relation. */
    Edges edges(Relation relation);

    /** Returns the links of one kind. */
    <T> Links<T> links(Link<T> link);

    /** Returns the relations and hierarchies defined or used so far, in order of name. */
    List<Relation> relations();

    /** Returns the kinds of link defined or used so far, in order of name. */
    List<Link<?>> linkTypes();

    /** Returns the callbacks for components that come, change and go, and for triggered events. */
    Hooks hooks();

    /** Returns a new, empty buffer, for the changes that come up while iterating outside a system. */
    CommandBuffer newCommandBuffer();

    /**
     * Returns a new generator for set-up code, whose numbers depend only on the world's seed and the name. Keep it: a
     * second call with that name starts the same numbers again. Systems draw from their tick.
     */
    RandomGenerator newRandom(String name);

    /** Changes the seed between frames, so that replicates which start from one snapshot differ. */
    void reseed(long seed);

    /** Returns the world's current figures. */
    Stats stats();

    /** Despawns every entity, disabled ones too. Resources stay. */
    void clear();

    /** Gives unused memory back to the system. Segments and buffers taken from columns become invalid. */
    void shrink();

    /**
     * Closes the world's schedules and frees its memory, without firing hooks. If a system's {@code onDetach} throws, so
     * does this, once all is closed. Closing twice is harmless.
     */
    @Override
    void close();

    /** Configures a world. */
    sealed interface Builder permits WorldBuilder {
        /** Sets what all of the systems' random numbers derive from; by default 0. */
        Builder seed(long seed);

        /**
         * Limits the bytes held off the heap; by default there is no limit. An operation that needs more is refused
         * with {@link CoreError#OUT_OF_MEMORY}, and the world goes on working. The thread count never decides what fits,
         * so the threads' {@link Stats#scratchBytes working memory} is counted by what each system puts in it.
         */
        Builder memoryBudget(long bytes);

        /** Makes a command aimed at a dead entity a failure, instead of skipping and counting it. */
        Builder strictCommands(boolean strict);

        /** Creates the world. */
        World build();
    }

    /** A world's figures at one moment. */
    sealed interface Stats permits WorldStatistics {
        /** Returns the number of living entities, disabled ones too. */
        int entities();

        /** Returns the number of distinct component sets that have been used. */
        int archetypes();

        /** Returns the bytes held off the heap, in use or pooled. */
        long offHeapBytes();

        /**
         * Returns the working memory that the threads hold beside a {@link Builder#memoryBudget budget}. Without one it
         * is 0, and that memory is part of {@link #offHeapBytes}.
         */
        long scratchBytes();

        /** Returns how many commands were skipped because their entity was dead. */
        long skippedCommands();

        /** Returns the seed of the random numbers. */
        long seed();
    }
}
