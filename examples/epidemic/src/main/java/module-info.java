/** An epidemic among moving agents, which {@code bench/run epidemic} starts. */
module dev.colonnade.examples.epidemic {
    requires dev.colonnade.data;
    requires dev.colonnade.examples;
    requires dev.colonnade.states;
    requires dev.colonnade.tools;
    requires java.desktop;
    requires org.jfree.jfreechart;
}
