/** A web page that shows and edits a running world. */
module dev.colonnade.explorer {
    requires transitive dev.colonnade.states;
    requires jdk.httpserver;
    requires tools.jackson.databind;

    exports dev.colonnade.explorer;

    opens dev.colonnade.explorer.control to
            tools.jackson.databind;
    opens dev.colonnade.explorer.view to
            tools.jackson.databind;
}
