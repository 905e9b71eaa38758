package dev.colonnade.core;

/**
 * The component of every entity that a {@link Replication.Receiver} has spawned. It is saved and rewound with the world,
 * so a receiver finds its entities again afterwards.
 *
 * @param replication tells the entities of one replication from those of another
 * @param remote the {@linkplain Entity#toLong bits} of the original's handle, in the sender's world
 */
public record Replica(int replication, long remote) {}
