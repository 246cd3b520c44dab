package org.splitpen.protocol.link;

import java.util.Optional;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.secret.Wipeable;

/** Where the coordinator stands in an exchange with a cosigner that is to end with a T. */
public sealed interface Turn<T> {
  /** A message to deliver. Pass its reply to {@link #receive}, once, or close this turn. */
  non-sealed interface Send<T> extends Turn<T>, Wipeable {
    /** The message itself and not a copy, since it can be many megabytes long. */
    byte[] message();

    /** The r, in hexadecimal, of a signature that the cosigner can finish once it has this. */
    Optional<String> releases();

    /** No honest reply is longer. */
    int maxReplyBytes();

    /** Any failure ends the exchange. The reply must be complete: a short one counts as a fault. */
    Turn<T> receive(byte[] reply) throws ProtocolFailure;

    /** Abandons the exchange and wipes its state. After {@link #receive} it does nothing. */
    @Override
    void close();
  }

  /** The end of the exchange. */
  record Done<T>(T value) implements Turn<T> {}
}
