package org.splitpen.coordinator.keys;

import java.util.List;
import java.util.stream.Stream;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.Proposal;

/**
 * A run that every holder has joined.
 *
 * @param first our state in its first round
 * @param messages that round's, which we have yet to receive
 */
record OpenRun(Proposal proposal, Generation first, List<byte[]> messages)
    implements AutoCloseable {
  OpenRun with(byte[] split) {
    return new OpenRun(
        proposal, first, Stream.concat(messages.stream(), Stream.of(split)).toList());
  }

  @Override
  public void close() {
    first.close();
  }
}
