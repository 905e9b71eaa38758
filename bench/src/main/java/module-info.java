/** Benchmarks, which {@code bench/run} starts. As a module, they can use only Colonnade's public API. */
module dev.colonnade.bench {
    requires artemis.odb;
    requires ashley;
    requires async.profiler;
    requires com.google.gson;
    requires dev.colonnade.data;
    requires dev.colonnade.examples;
    requires dev.colonnade.explorer;
    requires dev.colonnade.json;
    requires dev.colonnade.states;
    requires dev.colonnade.tools;
    requires dev.dominion.ecs.api;
    requires info.picocli;
    requires java.desktop;
    requires java.management;
    requires java.net.http;
    requires jdk.incubator.vector;
    requires jdk.jfr;
    requires jdk.management;
    requires jmh.core;
    requires mason;
    requires org.jfree.jfreechart;
}
