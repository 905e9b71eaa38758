package dev.colonnade.scheduler.run;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import java.util.concurrent.Future;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.L_Result;

/** Races between the inbox's senders and the frame. An outcome that is not listed fails. */
public final class InboxStress {
    /** The inbox only passes its world on, and no task here reads it. */
    private static final World NO_WORLD = null;

    private InboxStress() {}

    @JCStressTest
    @State
    @Outcome(id = "7, 7", expect = ACCEPTABLE, desc = "The racing frame ran the task.")
    @Outcome(id = "0, 7", expect = ACCEPTABLE, desc = "The next frame ran the task.")
    public static class TaskRunsOnceAndSeesWhatItsSenderWrote {
        private final TaskInbox inbox = new TaskInbox();
        private int sent;
        private int received;

        @Actor
        public void sender() {
            sent = 7;
            inbox.post(_ -> received += sent);
        }

        @Actor
        public void frame(II_Result result) {
            inbox.drain(NO_WORLD);
            result.r1 = received;
        }

        @Arbiter
        public void nextFrame(II_Result result) {
            inbox.drain(NO_WORLD);
            result.r2 = received;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "123|132|312", expect = ACCEPTABLE, desc = "Every task ran once, and 1 before 2.")
    public static class SendersLoseNothingAndKeepTheirOrder {
        private final TaskInbox inbox = new TaskInbox();
        private int digits;

        @Actor
        public void sender() {
            post(1);
            post(2);
        }

        @Actor
        public void senderAndFrame() {
            post(3);
            inbox.drain(NO_WORLD);
        }

        @Arbiter
        public void nextFrame(I_Result result) {
            inbox.drain(NO_WORLD);
            result.r1 = digits;
        }

        private void post(int digit) {
            inbox.post(_ -> digits = 10 * digits + digit);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "SUCCESS", expect = ACCEPTABLE, desc = "The last frame ran the task.")
    @Outcome(id = "CANCELLED", expect = ACCEPTABLE, desc = "The task arrived between the last frame and the close.")
    @Outcome(id = "SCHEDULE_CLOSED", expect = ACCEPTABLE, desc = "The task was refused.")
    public static class CloseLeavesNoSenderWaiting {
        private final TaskInbox inbox = new TaskInbox();
        private Future<Integer> answer;

        @Actor
        public void sender(L_Result result) {
            try {
                answer = inbox.submit(_ -> 7);
            } catch (ColonnadeException e) {
                result.r1 = e.code();
            }
        }

        @Actor
        public void lastFrame() {
            inbox.drain(NO_WORLD);
            inbox.close();
        }

        @Arbiter
        public void afterwards(L_Result result) {
            if (answer != null) {
                result.r1 = answer.state();
            }
        }
    }
}
