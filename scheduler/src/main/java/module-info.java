/** Systems, phases, worker groups and generated loops. */
@SuppressWarnings("module")
module dev.colonnade.scheduler {
    requires transitive dev.colonnade.core;
    requires dev.colonnade.memory;
    requires static jdk.management;
    requires static jdk.jfr;

    exports dev.colonnade.scheduler;
    exports dev.colonnade.scheduler.spi to
            dev.colonnade.states;
}
