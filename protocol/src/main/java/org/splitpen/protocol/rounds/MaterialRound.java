package org.splitpen.protocol.rounds;

import java.util.stream.IntStream;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** One round trip of making a pair's {@link Material}. */
public record MaterialRound(Pair pair, int number) {
  private static final int EXPECTED_BYTES = 1 << 16;

  /** Reads a message's header, which must be of this pair and of one of so many rounds. */
  public static MaterialRound read(Pair pair, Reader in, int rounds) throws ProtocolFailure {
    Header header = Header.ofRequest(pair.curve, in);
    return IntStream.range(0, rounds)
        .mapToObj(i -> new MaterialRound(pair, i))
        .filter(it -> it.header().equals(header))
        .findFirst()
        .orElseThrow(() -> new OutOfStep(OutOfStep.Reason.OTHER_KEY));
  }

  /** The pair's id has both public shares, which no other run gives. */
  public Context context(String purpose, int author, byte[] nonces) {
    return new Context(
        pair.curve,
        "material/" + purpose,
        author,
        new Writer().sized(pair.id()).sized(nonces).finish());
  }

  public Writer request() {
    return header().request(EXPECTED_BYTES);
  }

  public Writer reply() {
    return header().reply(EXPECTED_BYTES);
  }

  public Turn<byte[]> ask(Writer message, Exchange.Continuation<byte[]> then) throws OutOfStep {
    return ask(message, new Secrets(), then);
  }

  public Turn<byte[]> ask(Writer message, Secrets kept, Exchange.Continuation<byte[]> then)
      throws OutOfStep {
    return new Exchange<>(
        pair, new Lifetime(), header(), message, Material.MAX_MESSAGE_BYTES, kept, then);
  }

  private Header header() {
    return Header.of(Header.Kind.MATERIAL, pair.id(), number);
  }
}
