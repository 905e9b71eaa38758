/** Scenes: entities as JSON that people write and diff. */
module dev.colonnade.json {
    requires transitive dev.colonnade.core;
    requires tools.jackson.core;

    exports dev.colonnade.json;
}
