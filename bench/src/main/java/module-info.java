/** Example simulations and benchmarks. They use Colonnade's public API only, and {@code bench/run} starts them. */
module dev.colonnade.bench {
    requires artemis.odb;
    requires ashley;
    requires async.profiler;
    requires com.google.gson;
    requires dev.colonnade.states;
    requires dev.dominion.ecs.api;
    requires info.picocli;
    requires java.desktop;
    requires java.management;
    requires java.management.rmi;
    requires jdk.attach;
    requires jdk.incubator.vector;
    requires jdk.jfr;
    requires jdk.management;
    requires jmh.core;
    requires org.jfree.jfreechart;
}
