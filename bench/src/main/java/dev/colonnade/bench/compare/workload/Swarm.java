package dev.colonnade.bench.compare.workload;

/**
 * One library's world of entities with a position and a velocity, a query over both, and an array of handles. When a
 * method returns, its changes have taken effect: work that the library defers is part of the method.
 */
public interface Swarm extends AutoCloseable {
    /** The number of tag types, which make 256 archetypes. */
    int TAGS = 8;

    /** Spawns entities one by one, with the first values in {@link Rules}, into the first handles. */
    void spawn(int count);

    /** Spawns the same entities with dice, health and armour too: ten fields in five components. */
    void spawnWithFive(int count);

    /** Spawns the same entities through a command buffer, where the library has one. */
    default void spawnThroughCommands(int count) {
        spawn(count);
    }

    /** Spawns the same entities in one call, where the library has one. It need not keep their handles. */
    default void spawnInBulk(int count) {
        spawn(count);
    }

    /** Despawns the entities of the first handles, one by one. */
    void despawn(int count);

    /** Despawns the same entities through a command buffer, where the library has one. */
    default void despawnThroughCommands(int count) {
        despawn(count);
    }

    /** Exchanges two handles. */
    void swap(int first, int second);

    /** Adds one of the tags to the entity of a handle. It need not take effect before {@link #settle}. */
    void tag(int handle, int tag);

    /** Applies the changes that the library has deferred. */
    default void settle() {}

    /** Despawns every entity that has tag 0. */
    void despawnTagged();

    /** Adds velocity times {@link Rules#DT} to every position. */
    void move();

    /** Asks for the shield to be stored apart from the other components, where the library offers the choice. */
    default void storeShieldsSparsely() {}

    /** Gives the entity of every handle a shield, a component of one {@code int}: the handle's index. */
    void addShields();

    /** Removes the shield from the entity of every handle. */
    void removeShields();

    /** Adds the shields and then removes them, each through a command buffer where the library has one. */
    default void addAndRemoveThroughCommands() {
        addShields();
        removeShields();
    }

    /** Returns the sum of the bits of x, read through every handle. */
    long readField();

    /** Returns the sum of {@link Rules#digest} of the position, read through every handle. */
    long readRecord();

    /** Returns the sum of {@link Rules#digest} of every position, plus the strength of every shield. */
    long checksum();

    /** Returns the memory that the world holds outside the Java heap. */
    default long offHeapBytes() {
        return 0;
    }

    @Override
    default void close() {}
}
