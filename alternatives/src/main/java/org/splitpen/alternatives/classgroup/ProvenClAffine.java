package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** aff: D = K^x Enc(y) and X = x G, and the proof that its author knows x and y. */
public record ProvenClAffine(
    Point point, Ciphertext d, Ciphertext a, Point bx, BigInteger z1, Scalar z2, BigInteger z3) {
  /** Of x's mask: 80 bits above a challenge times x. */
  static final Range FACTOR_MASKS = Range.ofBits(464);

  public static ProvenClAffine of(
      Context context, ClKey key, Ciphertext k, SecretScalar factor, SecretScalar y, Coins coins) {
    SecretInteger x = coins.own(SecretInteger.of(factor));
    SecretInteger rho = ClKey.SECRETS.draw(coins);
    SecretInteger r = ClKey.MASKS.draw(coins);
    SecretInteger al = FACTOR_MASKS.draw(coins);
    SecretScalar be = coins.scalar();
    Point point = factor.timesBase();
    Point bx = coins.own(al.modOrder(y.curve())).timesBase();
    Ciphertext d = key.affine(k, x::magnitude, y, rho::magnitude);
    Ciphertext a = key.affine(k, al::magnitude, be, r::magnitude);
    BigInteger e = challenge(context, key, point, bx, k, d, a);
    Scalar z2 = be.addProduct(Scalar.of(y.curve(), e), y).reveal();
    return new ProvenClAffine(point, d, a, bx, al.response(e, x), z2, r.response(e, rho));
  }

  public static int bytes(Curve curve) {
    return 2 * curve.pointBytes()
        + FACTOR_MASKS.doubled().bytes()
        + ProvenClEncryption.bytes(curve);
  }

  public static ProvenClAffine read(Reader in, ClassGroup group) throws PeerFault {
    return new ProvenClAffine(
        in.point(group.curve),
        Ciphertext.read(in, group, "aff D"),
        Ciphertext.read(in, group, "aff A"),
        in.point(group.curve),
        FACTOR_MASKS.doubled().read(in, "aff z1"),
        in.scalar(group.curve),
        ClKey.MASKS.doubled().read(in, "aff z3"));
  }

  public void write(Writer out) {
    d.write(out.point(point));
    a.write(out);
    FACTOR_MASKS.doubled().write(out.point(bx), z1);
    ClKey.MASKS.doubled().write(out.scalar(z2), z3);
  }

  /** Returns D. */
  public Ciphertext verify(Context context, ClKey key, Ciphertext k) throws PeerFault {
    BigInteger e = challenge(context, key, point, bx, k, d, a);
    Checks.proves(
        context,
        key.affine(k, z1::toByteArray, z2, z3::toByteArray).equals(key.expected(a, d, e)),
        "aff: D");
    Checks.proves(context, Checks.isResponse(z1, bx, point, e), "aff: Q1'");
    return d;
  }

  static BigInteger challenge(
      Context context, ClKey key, Point point, Point bx, Ciphertext... ciphertexts) {
    return key.challenge(context, "cl-aff", ciphertexts)
        .add(point)
        .add(bx)
        .ofBits(ClKey.CHALLENGE_BITS);
  }
}
