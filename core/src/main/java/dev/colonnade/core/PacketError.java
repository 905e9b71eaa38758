package dev.colonnade.core;

/** The errors of a {@link Replication}'s packets, each with the rule that was broken. */
public enum PacketError implements ErrorCode {
    /** A packet is complete, and as its sender made it. */
    DAMAGED_PACKET("A packet is complete, and as its sender made it."),
    /** A sender and its receiver describe their replication alike. */
    PACKET_MISMATCH("A sender and its receiver describe their replication alike.");

    private final String expected;

    PacketError(String expected) {
        this.expected = expected;
    }

    @Override
    public String expected() {
        return expected;
    }
}
