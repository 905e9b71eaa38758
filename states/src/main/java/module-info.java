/** World states with scoped despawn, state components and pushdown stacks. */
module dev.colonnade.states {
    requires dev.colonnade.memory;
    requires static jdk.jfr;
    requires transitive dev.colonnade.scheduler;
    requires org.eclipse.collections.api;
    requires org.eclipse.collections.impl;

    exports dev.colonnade.states;
}
