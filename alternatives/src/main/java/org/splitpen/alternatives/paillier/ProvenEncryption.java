package org.splitpen.alternatives.paillier;

import java.math.BigInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.alternatives.integers.Challenge;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * enc: a ciphertext K, and the proof that its plaintext is small. With a point, it also proves that
 * the plaintext is that point's logarithm, and then it has a Y.
 */
public record ProvenEncryption(
    BigInteger k,
    BigInteger s,
    BigInteger a,
    BigInteger c,
    @Nullable Point y,
    BigInteger z1,
    BigInteger z2,
    BigInteger z3) {

  public static ProvenEncryption of(
      Context context, Setting setting, SecretInteger m, @Nullable Point point, Coins coins) {
    PaillierKey key = setting.key();
    SecretInteger rho = key.drawUnit(coins);
    SecretInteger r = key.drawUnit(coins);
    SecretInteger al = setting.sizes().signed(3).draw(coins);
    SecretInteger mu = setting.blinds(1).draw(coins);
    SecretInteger ga = setting.blinds(3).draw(coins);
    BigInteger k = key.encrypt(m, rho);
    BigInteger s = setting.verifier().commit(m, mu);
    BigInteger a = key.encrypt(al, r);
    BigInteger c = setting.verifier().commit(al, ga);
    Point y = point == null ? null : coins.own(al.modOrder(point.curve())).timesBase();
    BigInteger e = challenge(context, setting, point, y, k, s, a, c);
    return new ProvenEncryption(
        k, s, a, c, y, al.response(e, m), key.response(r, rho, e), ga.response(e, mu));
  }

  /** Without a point. */
  public static int bytes(Setting setting) {
    return 2 * setting.key().ciphertextBytes()
        + 2 * setting.verifier().ring.bytes()
        + setting.sizes().signed(3).bytes()
        + setting.key().plain.bytes()
        + setting.blinds(3).doubled().bytes();
  }

  public static ProvenEncryption read(Reader in, Setting setting, boolean withPoint)
      throws PeerFault {
    Ring ring = setting.verifier().ring;
    return new ProvenEncryption(
        setting.key().readCiphertext(in, "enc K"),
        ring.readUnit(in, "enc S"),
        setting.key().readCiphertext(in, "enc A"),
        ring.readUnit(in, "enc E"),
        withPoint ? in.point(setting.sizes().curve()) : null,
        setting.sizes().signed(3).read(in, "enc z1"),
        setting.key().plain.readUnit(in, "enc z2"),
        setting.blinds(3).doubled().read(in, "enc z3"));
  }

  public void write(Writer out, Setting setting) {
    setting.key().writeCiphertext(out, k);
    setting.verifier().ring.write(out, s);
    setting.key().writeCiphertext(out, a);
    setting.verifier().ring.write(out, c);
    if (y != null) {
      out.point(y);
    }
    setting.sizes().signed(3).write(out, z1);
    setting.key().plain.write(out, z2);
    setting.blinds(3).doubled().write(out, z3);
  }

  /** Returns K. */
  public BigInteger verify(Context context, Setting setting, @Nullable Point point)
      throws PeerFault {
    PaillierKey key = setting.key();
    BigInteger e = challenge(context, setting, point, y, k, s, a, c);
    Checks.proves(context, setting.verifier().opens(z1, z3, c, s, e), "enc: S");
    Checks.proves(context, key.encrypt(z1, z2).equals(key.ciphertexts.expected(a, k, e)), "enc: K");
    if (point != null) {
      Checks.proves(context, y != null && Checks.isResponse(z1, y, point, e), "enc: Q1");
    }
    return k;
  }

  static BigInteger challenge(
      Context context,
      Setting setting,
      @Nullable Point point,
      @Nullable Point y,
      BigInteger... numbers) {
    Challenge challenge =
        setting.challenge(context, point == null ? "enc" : "enc-log").add(numbers);
    Stream.concat(Stream.ofNullable(point), Stream.ofNullable(y)).forEach(challenge::add);
    return challenge.ofBits(setting.sizes().l());
  }
}
