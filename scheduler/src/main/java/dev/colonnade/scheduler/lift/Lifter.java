package dev.colonnade.scheduler.lift;

import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** Reads an {@code update} body into a {@link Program}. The result holds for every instance of the body's class. */
public final class Lifter {
    private Lifter() {}

    /**
     * Lifts a body whose parameters have these types, the first of which it writes.
     *
     * @throws Refusal naming the method, the line and the reason, if the body is more than arithmetic
     */
    public static Program lift(Body body, List<Class<?>> types) {
        List<Column> columns = new ArrayList<>();
        List<Layout> layouts =
                types.stream().map(type -> Layout.of(type, columns)).toList();
        Reading reading = new Reading(body.site(), new Column(columns.size(), TypeKind.INT));
        try {
            Row row = new Row(reading);
            List<Value> parameters =
                    new ArrayList<>(layouts.stream().map(row::load).toList());
            parameters.add(Value.Given.TICK);
            List<Program.Store> stores = new ArrayList<>();
            row.store(layouts.getFirst(), body.call(reading, parameters), stores);
            Program program = Program.of(reading.graph(), stores, reading.heap().needs(columns.size() + 1));
            Checks.requireVectorForm(reading.graph(), program);
            return program;
        } catch (Refusal refusal) {
            throw new Refusal(reading.graph().site() + " " + refusal.reason());
        } catch (RuntimeException | LinkageError e) {
            // Such as a class that fails to load. The lambda may never get there, so it must still be allowed to run.
            throw new Refusal(reading.graph().site() + " could not be read: " + e);
        }
    }
}
