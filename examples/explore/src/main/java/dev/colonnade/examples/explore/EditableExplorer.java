package dev.colonnade.examples.explore;

import dev.colonnade.examples.cli.Exploration;
import dev.colonnade.explorer.Explorer;
import dev.colonnade.scheduler.Schedule;
import java.io.PrintWriter;

/** Serves an example's schedule, with editing allowed. */
public final class EditableExplorer implements Exploration.Provider {
    @Override
    public Exploration.Serving serve(Schedule schedule, PrintWriter out) {
        Explorer explorer = Explorer.builder(schedule).editable().start();
        out.println("explorer: " + explorer.address());
        out.flush();
        return explorer::close;
    }
}
