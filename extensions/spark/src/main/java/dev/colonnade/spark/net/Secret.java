package dev.colonnade.spark.net;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What a job's tasks share. Each end of a connection proves that it has it, without sending it. */
public final class Secret implements Serializable {
    /** The bytes of a key, of a challenge and of a proof. */
    static final int LENGTH = 32;

    private static final long serialVersionUID = 1;
    private static final String ALGORITHM = "HmacSHA256";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final byte[] key = randomBytes();

    static byte[] randomBytes() {
        byte[] bytes = new byte[LENGTH];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    /** Answers a challenge. The proof names both shards and the end that gives it, so that it is of no use elsewhere. */
    byte[] proof(byte[] challenge, int sender, int receiver, boolean isSenders) {
        try {
            var mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            mac.update(challenge);
            mac.update((byte) (isSenders ? 1 : 0));
            return mac.doFinal(ByteBuffer.allocate(2 * Integer.BYTES)
                    .putInt(sender)
                    .putInt(receiver)
                    .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
