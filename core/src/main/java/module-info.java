/** Entities, components, queries, commands, events and relations. */
@SuppressWarnings("module")
module dev.colonnade.core {
    requires dev.colonnade.memory;
    requires org.eclipse.collections.api;
    requires org.eclipse.collections.impl;
    requires static java.management;
    requires transitive org.jspecify;

    exports dev.colonnade.core;
    exports dev.colonnade.core.type to
            dev.colonnade.scheduler,
            dev.colonnade.states;
    exports dev.colonnade.core.attachment to
            dev.colonnade.scheduler,
            dev.colonnade.states;
    exports dev.colonnade.core.conflict to
            dev.colonnade.scheduler;
    exports dev.colonnade.core.inspect to
            dev.colonnade.scheduler;
    exports dev.colonnade.core.lattice to
            dev.colonnade.scheduler;
    exports dev.colonnade.core.propagation to
            dev.colonnade.scheduler;
    exports dev.colonnade.core.spatial to
            dev.colonnade.scheduler;
    exports dev.colonnade.core.section to
            dev.colonnade.scheduler,
            dev.colonnade.states;
    exports dev.colonnade.core.system to
            dev.colonnade.scheduler,
            dev.colonnade.states;
    exports dev.colonnade.core.pass to
            dev.colonnade.scheduler,
            dev.colonnade.states;
    exports dev.colonnade.core.spi to
            dev.colonnade.scheduler,
            dev.colonnade.states;
}
