package org.splitpen.protocol.rounds;

import java.util.HexFormat;
import java.util.stream.Stream;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Writer;

/** Names one presignature, (bid, i), and binds the commitment and the proofs that belong to it. */
public final class Place {
  public final Pair pair;
  private final byte[] bid;
  private final int index;

  public Place(Pair pair, byte[] bid, int index) {
    this.pair = pair;
    this.bid = bid;
    this.index = index;
  }

  public String bid() {
    return HexFormat.of().formatHex(bid);
  }

  public int index() {
    return index;
  }

  public Header header() {
    return Header.of(Header.Kind.SIGN, bid, index);
  }

  public Header secondHeader() {
    return Header.of(Header.Kind.FINISH, bid, index);
  }

  public Context context(String purpose, int author, byte[]... fields) {
    var scope = new Writer().sized(bid).u32(index);
    Stream.of(fields).forEach(scope::sized);
    return new Context(pair.curve, purpose, author, scope.finish());
  }

  /** The bid and i, with room for so many more bytes. */
  public Writer write(int moreBytes) {
    return new Writer(bid.length + Integer.BYTES + moreBytes).bytes(bid).u32(index);
  }

  public Transcript bind(Transcript transcript) {
    return transcript.add(bid).add(index);
  }
}
