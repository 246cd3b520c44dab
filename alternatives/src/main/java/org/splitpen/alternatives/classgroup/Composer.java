package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.splitpen.protocol.secret.Wipeable;

/**
 * Composes forms of one odd, negative discriminant by Shanks's NUCOMP and NUDUPL, which do most of
 * the reduction on numbers of half the length. Its forms may be secret, and end with it.
 */
final class Composer implements Wipeable {
  private static final int WINDOW_BITS = 4;

  /** A mutable form. */
  record Register(Mpz a, Mpz b, Mpz c) {
    Form reveal() {
      return new Form(a.reveal(), b.reveal());
    }
  }

  /** A form to a big-endian exponent, which has no sign. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Power(Register base, byte[] exponent) {}

  final Workspace work;
  private final Mpz discriminant;
  private final PartialEuclid euclid;
  private final Mpz a1;
  private final Mpz a2;
  private final Mpz c2;
  private final Mpz s;
  private final Mpz m;
  private final Mpz k;
  private final Mpz g;
  private final Mpz[] t = new Mpz[4];

  Composer(BigInteger discriminant) {
    work = new Workspace(discriminant);
    this.discriminant = work.integer().set(discriminant);
    euclid = new PartialEuclid(work);
    a1 = work.integer();
    a2 = work.integer();
    c2 = work.integer();
    s = work.integer();
    m = work.integer();
    k = work.integer();
    g = work.integer();
    Arrays.setAll(t, _ -> work.integer());
  }

  Register load(Form form) {
    return load(work.integer().set(form.a()), work.integer().set(form.b()));
  }

  /** Takes over a and b, and reduces their form. */
  Register load(Mpz a, Mpz b) {
    Mpz c = work.integer().product(b, b);
    c.difference(c, discriminant).exactQuotient(c, a).shiftedRight(c, 2);
    return reduce(new Register(a, b, c));
  }

  Register identity() {
    return load(work.integer().set(1), work.integer().set(1));
  }

  /** The product of the powers, which share their squarings. */
  Register product(List<Power> powers) {
    List<List<Register>> tables = powers.stream().map(it -> table(it.base)).toList();
    Register result = identity();
    int digits = 2 * powers.stream().mapToInt(it -> it.exponent.length).max().orElse(0);
    for (int place = digits - 1; place >= 0; place--) {
      for (int i = 0; i < WINDOW_BITS; i++) {
        square(result, result);
      }
      for (int i = 0; i < powers.size(); i++) {
        byte[] exponent = powers.get(i).exponent;
        int index = exponent.length - 1 - place / 2;
        int digit = index < 0 ? 0 : (exponent[index] >> (WINDOW_BITS * (place % 2))) & 15;
        if (digit > 0) {
          compose(result, result, tables.get(i).get(digit - 1));
        }
      }
    }
    return result;
  }

  private List<Register> table(Register base) {
    var table = new ArrayList<>(List.of(base));
    while (table.size() < (1 << WINDOW_BITS) - 1) {
      table.add(compose(identity(), table.getLast(), base));
    }
    return table;
  }

  /** NUCOMP. The result may be one of the operands. */
  Register compose(Register result, Register x, Register y) {
    if (x.a.compareTo(y.a) < 0) {
      return compose(result, y, x);
    }
    s.sum(x.b, y.b).shiftedRight(s, 1);
    m.difference(s, y.b);
    // g = gcd(a1, a2, s) = u a1 + v a2 + w s, and k = v m - w c2.
    g.gcd(y.a, x.a, t[0], null);
    k.product(t[0], m);
    if (g.compareTo(1) != 0) {
      g.gcd(t[2].set(g), s, t[0], t[1]);
      k.product(k, t[0]).subtractProduct(t[1], y.c);
    }
    return finish(result, x, y);
  }

  /** NUDUPL: here s = b and m = 0, so that one gcd is enough. */
  Register square(Register result, Register x) {
    s.set(x.b);
    m.set(0);
    g.gcd(s, x.a, t[0], null);
    k.product(t[0], x.c).negate();
    return finish(result, x, x);
  }

  /**
   * With g divided out, the composite's value at (x, y) is r M1 + y M2, for r = a1 x + k y, M1 =
   * (a2 r - m y)/a1 and M2 = (s r + c2 y)/a1. Two steps of Euclid on (a1, k) give a basis that is
   * nearly reduced, so the unreduced composite is never computed.
   */
  private Register finish(Register result, Register x, Register y) {
    a1.exactQuotient(x.a, g);
    a2.exactQuotient(y.a, g);
    c2.product(y.c, g);
    boolean turned = euclid.run(a1, k.mod(a1), (2 * a1.bits() + c2.bits() - a2.bits()) / 4);
    cofactors(euclid.r0, euclid.y0, t[0], t[1], x.equals(y));
    cofactors(euclid.r1, euclid.y1, t[2], t[3], x.equals(y));
    result.a.product(euclid.r0, t[0]).addProduct(euclid.y0, t[1]);
    result.c.product(euclid.r1, t[2]).addProduct(euclid.y1, t[3]);
    result
        .b
        .product(euclid.r0, t[2])
        .addProduct(euclid.y0, t[3])
        .addProduct(euclid.r1, t[0])
        .addProduct(euclid.y1, t[1]);
    if (turned) {
      result.b.negate();
    }
    return reduce(result);
  }

  private void cofactors(Mpz r, Mpz y, Mpz m1, Mpz m2, boolean squaring) {
    if (squaring) {
      m1.set(r);
    } else {
      m1.product(a2, r).subtractProduct(m, y).exactQuotient(m1, a1);
    }
    m2.product(s, r).addProduct(c2, y).exactQuotient(m2, a1);
  }

  private Register reduce(Register f) {
    while (true) {
      // x becomes x + n y, for the n that brings b above -a and to at most a.
      Mpz n = t[0].quotient(t[0].difference(f.a, f.b), t[1].product(f.a, 2));
      t[1].product(f.a, n);
      f.c.addProduct(n, f.b.sum(f.b, t[1]));
      f.b.sum(f.b, t[1]);
      int order = f.a.compareTo(f.c);
      if (order < 0 || (order == 0 && f.b.compareTo(0) >= 0)) {
        return f;
      }
      f.a.swap(f.c);
      f.b.negate();
    }
  }

  @Override
  public void close() {
    work.close();
  }
}
