package dev.colonnade.core.command;

import dev.colonnade.core.mutation.WritePlan;

/**
 * The subject of a spawn whose components only override those of a model.
 *
 * @param model a prefab, or the entity to copy
 */
record Instance(Object model, WritePlan overrides) {}
