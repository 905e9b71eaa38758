/** Off-heap memory for Colonnade's other modules. */
@SuppressWarnings("module")
module dev.colonnade.memory {
    requires transitive org.jspecify;

    exports dev.colonnade.memory to
            dev.colonnade.core,
            dev.colonnade.scheduler,
            dev.colonnade.states;
}
