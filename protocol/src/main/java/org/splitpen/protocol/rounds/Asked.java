package org.splitpen.protocol.rounds;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * What the first message of a signature asks for.
 *
 * @param client who asked, on the coordinator's word
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record Asked(byte[] digest, String client) {
  public static final int MAX_BYTES = 4 + Protocol.MAX_DIGEST_BYTES + Protocol.MAX_CLIENT_BYTES;

  static Asked of(byte[] digest, String client) {
    if (digest.length < 1
        || digest.length > Protocol.MAX_DIGEST_BYTES
        || client.getBytes(UTF_8).length > Protocol.MAX_CLIENT_BYTES) {
      throw new IllegalArgumentException(
          "a digest is 1 to 128 bytes, and a client's name at most 256");
    }
    return new Asked(digest.clone(), client);
  }

  public static Asked read(Reader in) throws PeerFault {
    byte[] digest = in.sized(Protocol.MAX_DIGEST_BYTES);
    in.require(digest.length > 0);
    return new Asked(digest, in.text(Protocol.MAX_CLIENT_BYTES));
  }

  /** The whole message, which ends with the protocol's own bytes. */
  public Writer request(Place place, byte[] rest) {
    byte[] asker = client.getBytes(UTF_8);
    return place
        .header()
        .request(4 + digest.length + asker.length + rest.length)
        .sized(digest)
        .sized(asker)
        .bytes(rest);
  }
}
