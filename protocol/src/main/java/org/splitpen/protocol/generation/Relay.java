package org.splitpen.protocol.generation;

import java.util.List;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** One round's messages from all holders, as a single body for the coordinator to pass on. */
public final class Relay {
  /** No message of a generation is longer, and no PREPARED. */
  public static final int MAX_MESSAGE_BYTES = 8192;

  /** One from each holder, and one from an importer. */
  private static final int MAX_MESSAGES = Holder.MAX + 1;

  /** No packed round is longer, and no commit. */
  public static final int MAX_BYTES = 2 + MAX_MESSAGES * (2 + MAX_MESSAGE_BYTES);

  private Relay() {}

  public static byte[] pack(List<byte[]> messages) {
    var out = new Writer().u8(messages.size());
    messages.forEach(out::sized);
    return out.finish();
  }

  /** Unpacks a body from the coordinator. */
  public static List<byte[]> unpack(byte[] packed) throws PeerFault {
    var in = new Reader(packed, Holder.COORDINATOR);
    List<byte[]> messages = read(in);
    in.end();
    return messages;
  }

  static List<byte[]> read(Reader in) throws PeerFault {
    int count = in.u8();
    in.require(count <= MAX_MESSAGES);
    return in.list(count, () -> in.sized(MAX_MESSAGE_BYTES));
  }
}
