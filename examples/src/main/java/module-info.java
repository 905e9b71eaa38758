/** Example simulations, which {@code bench/run} starts. As a module, they can use only Colonnade's public API. */
@SuppressWarnings("module")
module dev.colonnade.examples {
    requires dev.colonnade.states;
    requires dev.colonnade.tools;
    requires java.desktop;
    requires jdk.management;

    uses dev.colonnade.examples.cli.Exploration.Provider;

    exports dev.colonnade.examples.cli to
            dev.colonnade.bench,
            dev.colonnade.examples.epidemic,
            dev.colonnade.examples.explore,
            dev.colonnade.examples.game;
    exports dev.colonnade.examples.models to
            dev.colonnade.bench;
}
