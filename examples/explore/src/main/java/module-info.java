/** What {@code --explore} adds to an example. */
module dev.colonnade.examples.explore {
    requires dev.colonnade.examples;
    requires dev.colonnade.explorer;

    provides dev.colonnade.examples.cli.Exploration.Provider with
            dev.colonnade.examples.explore.EditableExplorer;
}
