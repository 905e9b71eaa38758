package dev.colonnade.spark.sweep;

import java.io.Serializable;

/** A run to do, with its parameters encoded. Its seed also identifies it. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record PlannedRun(byte[] parameters, int replicate, long seed) implements Serializable {}
