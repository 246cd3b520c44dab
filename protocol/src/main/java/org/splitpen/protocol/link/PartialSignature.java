package org.splitpen.protocol.link;

import java.util.HexFormat;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.proof.Transcript;

/** The cosigner's part of a signature, and what its record needs. */
public final class PartialSignature implements SigningAnswer {
  private final String r;
  private final String nonce;
  private final byte[] reply;

  /** {@code noncePoint} is the encoding of the cosigner's own, such as A. */
  public PartialSignature(Scalar r, byte[] noncePoint, byte[] reply) {
    byte[] nonceHash = Transcript.labelled(r.curve(), "spent-nonce").add(noncePoint).toBytes();
    this.r = HexFormat.of().formatHex(r.encode());
    this.nonce = HexFormat.of().formatHex(nonceHash);
    this.reply = reply.clone();
  }

  /** The signature's r, in fixed-width hexadecimal. */
  public String r() {
    return r;
  }

  /** A hash of the cosigner's nonce point A alone, in hexadecimal: a repeat of A repeats it. */
  public String nonce() {
    return nonce;
  }

  @Override
  public byte[] reply() {
    return reply.clone();
  }
}
