package dev.colonnade.core.spi;

/** What a scheduler hands to a running system: it knows the lane that it runs on. */
public interface OnLane {
    Lane lane();
}
