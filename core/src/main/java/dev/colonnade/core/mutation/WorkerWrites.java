package dev.colonnade.core.mutation;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.mutation.WritePlan.Member;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.view.Cursors;
import dev.colonnade.core.view.RowCursor;
import org.jspecify.annotations.Nullable;

/** What a worker system may set: a type that it declared, on the entity that it is visiting, which has that type. */
record WorkerWrites(Access access, Cursors cursors) {
    /** Throws unless the running system may set all of a plan's types on an entity. */
    void check(long handle, WritePlan plan) {
        if (!plan.isPrepared()) {
            // Preparing would define a new type, which a worker must not.
            plan.layouts().forEach(layout -> checkDeclared(layout, access.storage.types.peek(layout)));
            plan.prepare();
        }
        for (Member member = plan.first; member != null; member = member.next) {
            checkDeclared(member.type.layout, member.type);
        }
        int row = access.storage.require(handle);
        RowCursor cursor = cursors.outermost();
        boolean visiting = cursor != null && cursor.isAt(row);
        for (Member member = plan.first; member != null; member = member.next) {
            if (!visiting || access.storage.locate(member.type, (int) handle, row) < 0) {
                throw cannotSet(handle, member.type, visiting);
            }
        }
    }

    private void checkDeclared(Layout layout, @Nullable ComponentType type) {
        if (type == null || !access.requireSystem().writes.has(type.id)) {
            String name = layout.type().getSimpleName();
            throw access.requireSystem()
                    .undeclared("wrote " + name, ".writes(" + name + ".class)", access.storage.types);
        }
    }

    private ColonnadeException cannotSet(long handle, ComponentType type, boolean visiting) {
        String attempt = "Worker system '" + access.requireSystem().name + "' set " + type.name() + " on "
                + Entity.fromLong(handle);
        return visiting
                ? CoreError.STRUCTURAL_CHANGE.because(attempt + ", which lacks it.", "Use frame.commands().set.")
                : CoreError.UNDECLARED_ACCESS.because(
                        attempt + ", which it is not visiting.", "Use frame.commands().set or update.");
    }
}
