package org.splitpen.alternatives.paillier;

import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** aff: D = K^x Enc(y) and X = x G, and the proof that x and y are small. */
public record ProvenAffine(
    Point point,
    BigInteger d,
    BigInteger a,
    Point bx,
    BigInteger c,
    BigInteger s,
    BigInteger f,
    BigInteger t,
    BigInteger z1,
    BigInteger z2,
    BigInteger z3,
    BigInteger z4,
    BigInteger w) {

  public static ProvenAffine of(
      Context context,
      Setting setting,
      BigInteger k,
      SecretInteger x,
      SecretInteger y,
      Coins coins) {
    Curve curve = setting.sizes().curve();
    PaillierKey key = setting.key();
    RingPedersen ring = setting.verifier();
    SecretInteger rho = key.drawUnit(coins);
    SecretInteger r = key.drawUnit(coins);
    SecretInteger al = setting.sizes().signed(3).draw(coins);
    SecretInteger be = setting.sizes().signed(7).draw(coins);
    SecretInteger ga = setting.blinds(3).draw(coins);
    SecretInteger m = setting.blinds(1).draw(coins);
    SecretInteger de = setting.blinds(7).draw(coins);
    SecretInteger mu = setting.blinds(5).draw(coins);
    Point point = coins.own(x.modOrder(curve)).timesBase();
    Point bx = coins.own(al.modOrder(curve)).timesBase();
    BigInteger d = key.affine(k, x, y, rho);
    BigInteger a = key.affine(k, al, be, r);
    BigInteger c = ring.commit(al, ga);
    BigInteger s = ring.commit(x, m);
    BigInteger f = ring.commit(be, de);
    BigInteger t = ring.commit(y, mu);
    BigInteger e = challenge(context, setting, point, bx, k, d, a, c, s, f, t);
    return new ProvenAffine(
        point,
        d,
        a,
        bx,
        c,
        s,
        f,
        t,
        al.response(e, x),
        be.response(e, y),
        ga.response(e, m),
        de.response(e, mu),
        key.response(r, rho, e));
  }

  public static int bytes(Setting setting) {
    return 2 * setting.sizes().curve().pointBytes()
        + 2 * setting.key().ciphertextBytes()
        + 4 * setting.verifier().ring.bytes()
        + responses(setting).stream().mapToInt(Range::bytes).sum()
        + setting.key().plain.bytes();
  }

  public static ProvenAffine read(Reader in, Setting setting) throws PeerFault {
    Ring ring = setting.verifier().ring;
    List<Range> ranges = responses(setting);
    return new ProvenAffine(
        in.point(setting.sizes().curve()),
        setting.key().readCiphertext(in, "aff D"),
        setting.key().readCiphertext(in, "aff A"),
        in.point(setting.sizes().curve()),
        ring.readUnit(in, "aff E"),
        ring.readUnit(in, "aff S"),
        ring.readUnit(in, "aff F"),
        ring.readUnit(in, "aff T"),
        ranges.get(0).read(in, "aff z1"),
        ranges.get(1).read(in, "aff z2"),
        ranges.get(2).read(in, "aff z3"),
        ranges.get(3).read(in, "aff z4"),
        setting.key().plain.readUnit(in, "aff w"));
  }

  public void write(Writer out, Setting setting) {
    setting.key().ciphertexts.write(out.point(point), d, a);
    setting.verifier().ring.write(out.point(bx), c, s, f, t);
    Iterator<BigInteger> values = List.of(z1, z2, z3, z4).iterator();
    responses(setting).forEach(range -> range.write(out, values.next()));
    setting.key().plain.write(out, w);
  }

  /** Returns D. */
  public BigInteger verify(Context context, Setting setting, BigInteger k) throws PeerFault {
    Ring ciphertexts = setting.key().ciphertexts;
    BigInteger e = challenge(context, setting, point, bx, k, d, a, c, s, f, t);
    Checks.proves(context, setting.verifier().opens(z1, z3, c, s, e), "aff: S");
    Checks.proves(context, setting.verifier().opens(z2, z4, f, t, e), "aff: T");
    BigInteger left = ciphertexts.times(ciphertexts.power(k, z1), setting.key().encrypt(z2, w));
    Checks.proves(context, left.equals(ciphertexts.expected(a, d, e)), "aff: D");
    Checks.proves(context, Checks.isResponse(z1, bx, point, e), "aff: Q1'");
    return d;
  }

  /** Of z1 to z4. */
  private static List<Range> responses(Setting setting) {
    return List.of(
        setting.sizes().signed(3),
        setting.sizes().signed(7),
        setting.blinds(3).doubled(),
        setting.blinds(7).doubled());
  }

  static BigInteger challenge(
      Context context, Setting setting, Point point, Point bx, BigInteger... numbers) {
    return setting
        .challenge(context, "aff")
        .add(point)
        .add(bx)
        .add(numbers)
        .ofBits(setting.sizes().l());
  }
}
