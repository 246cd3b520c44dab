package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** enc: a ciphertext K, and the proof that its author knows its plaintext. */
public record ProvenClEncryption(Ciphertext k, Ciphertext a, Scalar z2, BigInteger z3) {
  public static ProvenClEncryption of(Context context, ClKey key, SecretScalar m, Coins coins) {
    SecretInteger rho = ClKey.SECRETS.draw(coins);
    SecretInteger r = ClKey.MASKS.draw(coins);
    SecretScalar be = coins.scalar();
    Ciphertext k = key.encrypt(m, rho::magnitude);
    Ciphertext a = key.encrypt(be, r::magnitude);
    BigInteger e = challenge(context, key, k, a);
    return new ProvenClEncryption(
        k, a, be.addProduct(Scalar.of(m.curve(), e), m).reveal(), r.response(e, rho));
  }

  public static int bytes(Curve curve) {
    return 2 * Ciphertext.BYTES + curve.scalarBytes() + ClKey.MASKS.doubled().bytes();
  }

  public static ProvenClEncryption read(Reader in, ClassGroup group) throws PeerFault {
    return new ProvenClEncryption(
        Ciphertext.read(in, group, "enc K"),
        Ciphertext.read(in, group, "enc A"),
        in.scalar(group.curve),
        ClKey.MASKS.doubled().read(in, "enc z3"));
  }

  public void write(Writer out) {
    k.write(out);
    a.write(out);
    ClKey.MASKS.doubled().write(out.scalar(z2), z3);
  }

  /** Returns K. */
  public Ciphertext verify(Context context, ClKey key) throws PeerFault {
    Ciphertext right = key.expected(a, k, challenge(context, key, k, a));
    Checks.proves(context, key.encrypt(z2, z3::toByteArray).equals(right), "enc: K");
    return k;
  }

  static BigInteger challenge(Context context, ClKey key, Ciphertext k, Ciphertext a) {
    return key.challenge(context, "cl-enc", k, a).ofBits(ClKey.CHALLENGE_BITS);
  }
}
