package dev.colonnade.spark.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SocketExchangeTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Duration LONG = Duration.ofMinutes(2);

    private final Secret secret = new Secret();
    private final AtomicBoolean cancelled = new AtomicBoolean();

    private SocketExchange open(int shard, Secret secret, Duration timeout) throws IOException {
        return new SocketExchange(shard, LOOPBACK, secret, timeout, cancelled::get);
    }

    private static void join(SocketExchange first, SocketExchange second) {
        first.join(List.of(first.address(), second.address()));
        second.join(List.of(first.address(), second.address()));
    }

    @Test
    void bothSidesMaySendMegabytesBeforeEitherReceives() throws IOException {
        byte[] large = new byte[16 << 20];
        new SplittableRandom(1).nextBytes(large);
        try (var first = open(0, secret, LONG);
                var second = open(1, secret, LONG)) {
            join(first, second);
            for (byte[] message : List.of(large, new byte[0], new byte[] {7})) {
                first.send(1, message);
                second.send(0, message);
            }
            for (byte[] message : List.of(large, new byte[0], new byte[] {7})) {
                assertThat(Arrays.mismatch(first.receive(1), message)).isEqualTo(-1);
                assertThat(Arrays.mismatch(second.receive(0), message)).isEqualTo(-1);
            }
        }
    }

    @Test
    void aConnectionWithoutTheSecretIsRefusedAndTakesNoMessage() throws IOException {
        try (var first = open(0, secret, LONG);
                var second = open(1, secret, LONG);
                var ofAnotherJob = open(1, new Secret(), LONG);
                var silent = new Socket(LOOPBACK, first.address().getPort());
                var guessing = new Socket(LOOPBACK, first.address().getPort())) {
            join(first, ofAnotherJob);
            join(first, second);
            first.send(1, new byte[] {42});

            assertThatIOException().isThrownBy(() -> ofAnotherJob.receive(0)).withMessageContaining("secret");
            byte[] guess = new byte[Integer.BYTES + 2 * Secret.LENGTH];
            guess[3] = 1;
            guessing.getOutputStream().write(guess);
            assertThat(guessing.getInputStream().readAllBytes())
                    .as("the challenge alone")
                    .hasSize(Secret.LENGTH);

            assertThat(silent.isConnected()).isTrue();
            assertThat(second.receive(0)).containsExactly(42);
        }
    }

    @Test
    void aStalledPeerIsNamedWhetherItOwesAMessageOrTakesNone() throws IOException {
        try (var first = open(0, secret, Duration.ofMillis(100));
                var second = open(1, secret, LONG)) {
            join(first, second);
            first.send(1, new byte[1]);
            String message = "Shard 0 has waited 0.1 s for shard 1.";
            assertThatIOException().isThrownBy(() -> first.receive(1)).withMessage(message);
            assertThatIOException().isThrownBy(first::flush).withMessage(message);
        }
    }

    @Test
    void flushedMessagesOutliveTheirSenderWhoseEndThenShowsAtOnce() throws IOException {
        try (var second = open(1, secret, LONG)) {
            try (var first = open(0, secret, LONG)) {
                join(first, second);
                first.send(1, new byte[] {1});
                assertThat(second.receive(0)).containsExactly(1);
                first.send(1, new byte[] {2});
                first.flush();
            }
            assertThat(second.receive(0)).containsExactly(2);
            assertThatIOException().isThrownBy(() -> second.receive(0)).withMessageContaining("has lost shard 0");
        }
    }

    @Test
    void aCancelledTaskStopsWaiting() throws IOException {
        try (var first = open(0, secret, LONG);
                var second = open(1, secret, LONG)) {
            join(first, second);
            cancelled.set(true);
            assertThatIOException().isThrownBy(() -> first.receive(1)).withMessageContaining("cancelled");
        }
    }
}
