package org.splitpen.protocol.multiplier;

import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.field.Limbs;
import org.splitpen.protocol.ot.Extension;
import org.splitpen.protocol.ot.Parameters;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Region;

/** What both parties know of a batch of multiplications: its sizes, and how its hashes are made. */
public final class Batch {
  final Curve curve;
  final Parameters parameters;
  final int count;
  final int xi;
  final RowKernel kernel;
  private final byte[] bid;
  private final int cosigner;

  public Batch(Curve curve, byte[] bid, int count, int cosigner) {
    this(curve, bid, count, cosigner, RowKernel.fastest(curve));
  }

  Batch(Curve curve, byte[] bid, int count, int cosigner, RowKernel kernel) {
    this.curve = curve;
    this.parameters = new Parameters(curve);
    this.count = count;
    this.xi = parameters.xi();
    this.kernel = kernel;
    this.bid = bid.clone();
    this.cosigner = cosigner;
  }

  /** The length of the multiplier's part of M1. */
  public static int extensionBytes(Curve curve, int count) {
    var parameters = new Parameters(curve);
    return curve.hashBytes() + Extension.messageBytes(parameters, count * parameters.xi());
  }

  /** The length of M2. */
  public static int correctionBytes(Curve curve, int count) {
    int scalars = count * (2 * new Parameters(curve).xi() + 1);
    return Transcript.NONCE_BYTES + scalars * curve.scalarBytes() + curve.hashBytes();
  }

  /** The length of M3. */
  public static int openingBytes() {
    return 2 * Transcript.NONCE_BYTES;
  }

  /**
   * The coordinator's peak, which is the larger: M1, the matrix, M2, every p0, and fixed tables.
   */
  public static long workingBytes(Curve curve, int count) {
    long pads =
        2L * count * new Parameters(curve).xi() * Limbs.count(curve.wideBytes()) * Long.BYTES;
    return 2L * extensionBytes(curve, count) + correctionBytes(curve, count) + pads + (2 << 20);
  }

  byte[] bid() {
    return bid;
  }

  Extension extension(byte[] gadgetCommitment) {
    return new Extension(parameters, bid, count * xi, gadgetCommitment);
  }

  Context gadgetContext() {
    return new Context(curve, "gadget", cosigner, bid);
  }

  /** pc. */
  byte[] padContext(byte[] m1Hash, byte[] salt) {
    return transcript("padctx").add(m1Hash).add(salt).toBytes();
  }

  Scalar theta(byte[] padContext, Region corrections) {
    return transcript("theta").add(padContext).add(corrections).toScalar();
  }

  /** The start of mu. Each multiplication's rows follow as one field. */
  Transcript mu(byte[] padContext) {
    return transcript("mu").add(padContext);
  }

  /** Every g_l. */
  List<Scalar> gadget(byte[] padContext, byte[] seed) {
    return IntStream.range(0, xi)
        .mapToObj(l -> transcript("gadget").add(padContext).add(seed).add(l).toScalar())
        .toList();
  }

  /** Room for one multiplication's rows. */
  long[] newRows() {
    return new long[xi * parameters.rowWords()];
  }

  /** The sum of g_l pair_l[0]. */
  SecretScalar sum(RowKernel.Gadget gadget, long[] pairs) {
    try (var secrets = new Secrets()) {
      byte[] encoded = secrets.own(new byte[curve.scalarBytes()]);
      gadget.sum(pairs, encoded);
      return SecretScalar.reduce(curve, encoded);
    }
  }

  Transcript transcript(String label) {
    return Transcript.labelled(curve, label);
  }
}
