package org.splitpen.protocol.link;

import java.util.function.Function;

/** Unseals a holder's material for one key, epoch and fellow holder. */
public interface MaterialSource {
  /** Lends the bytes, and wipes them afterwards. It fails unchecked if there are none. */
  <T> T open(Function<byte[], T> use);
}
