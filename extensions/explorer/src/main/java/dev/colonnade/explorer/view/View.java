package dev.colonnade.explorer.view;

import dev.colonnade.scheduler.Schedule;

/** One thing that the page asks to see. Its record components are the request's arguments. */
public interface View {
    /** Reads the world between two frames, and changes nothing. The result is safe on any thread. */
    Object show(Schedule schedule);
}
