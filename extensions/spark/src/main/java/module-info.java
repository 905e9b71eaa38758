/** Sweeps and sharded worlds, on the local cores or on Spark. */
module dev.colonnade.spark {
    requires transitive dev.colonnade.states;

    exports dev.colonnade.spark;
}
