package dev.colonnade.core.spi;

/** What a world's implementation adds for the sibling modules. */
public interface Hosted {
    Host host();
}
