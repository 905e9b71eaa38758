/** Command-line tools that look into running processes, recordings and snapshots. They have no API for users. */
@SuppressWarnings("module")
module dev.colonnade.tools {
    requires dev.colonnade.core;
    requires transitive info.picocli;
    requires java.management;
    requires java.management.rmi;
    requires jdk.attach;
    requires jdk.jfr;

    exports dev.colonnade.tools.cli to
            dev.colonnade.bench,
            dev.colonnade.data,
            dev.colonnade.examples,
            dev.colonnade.examples.epidemic,
            dev.colonnade.examples.game;

    opens dev.colonnade.tools.cli to
            info.picocli;
    opens dev.colonnade.tools.inspect to
            info.picocli;
    opens dev.colonnade.tools.snapshot to
            info.picocli;
}
