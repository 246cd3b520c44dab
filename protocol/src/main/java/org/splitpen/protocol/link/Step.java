package org.splitpen.protocol.link;

import org.splitpen.protocol.ProtocolFailure;

/** Protocol work on a peer's message. */
@FunctionalInterface
public interface Step<T> {
  T run() throws ProtocolFailure;
}
