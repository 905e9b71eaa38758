package dev.colonnade.memory;

import java.util.function.IntConsumer;

/** Threads that code which owns none may borrow. */
public interface Workers {
    /** The calling thread alone. */
    Workers NONE = new Workers() {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public void run(int tasks, IntConsumer task) {
            for (int number = 0; number < tasks; number++) {
                task.accept(number);
            }
        }
    };

    /** Returns the number of threads, the calling one included. */
    int size();

    /** Runs numbered tasks, perhaps at the same time, and throws if one did. */
    void run(int tasks, IntConsumer task);
}
