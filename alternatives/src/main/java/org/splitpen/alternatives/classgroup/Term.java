package org.splitpen.alternatives.classgroup;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.curve.AnyScalar;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** A product of powers in the making. Only its end result leaves GMP's memory. */
final class Term implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final List<Composer.Power> powers = new ArrayList<>();
  private final List<Composer.Register> factors = new ArrayList<>();
  private final Composer composer;
  private final Curve curve;
  private final Mpz q;

  Term(ClassGroup group) {
    curve = group.curve;
    composer = secrets.own(new Composer(group.discriminant));
    q = composer.work.integer().set(curve.order().value());
  }

  Term times(Form form) {
    factors.add(composer.load(form));
    return this;
  }

  Term times(Form base, Exponent exponent) {
    powers.add(new Composer.Power(composer.load(base), secrets.own(exponent.magnitude())));
    return this;
  }

  /** Times f^m, which is (q^2, u q) for the odd u = 1/m mod q between -q and q. */
  Term timesF(AnyScalar m) {
    if (!m.isZero()) {
      Mpz u = secrets.own(m.secretCopy()).invert().exportTo(composer.work.integer()::set);
      u.addProduct(q, (u.lowWord() & 1) - 1);
      factors.add(composer.load(composer.work.integer().product(q, q), u.product(u, q)));
    }
    return this;
  }

  /** Computes the product, which must hide its secrets, and closes this term. */
  Form reveal() {
    try (secrets) {
      return compute().reveal();
    }
  }

  /** The m for which the product is f^m, if there is one. It closes this term. */
  Optional<SecretScalar> logarithm() {
    try (secrets) {
      Composer.Register product = compute();
      if (product.a().compareTo(1) == 0) {
        return Optional.of(SecretScalar.zero(curve));
      }
      if (product.a().compareTo(composer.work.integer().product(q, q)) != 0) {
        return Optional.empty();
      }
      // b^2 = -p q^3 mod q^2, so q divides b.
      Mpz u = product.b().exactQuotient(product.b(), q).mod(q);
      return Optional.of(
          SecretScalar.reduce(curve, secrets.own(u.bytes(curve.scalarBytes()))).invert());
    }
  }

  private Composer.Register compute() {
    Composer.Register product = composer.product(powers);
    factors.forEach(it -> composer.compose(product, product, it));
    return product;
  }

  @Override
  public void close() {
    secrets.close();
  }

  /** A number that is not negative, secret or public. */
  @FunctionalInterface
  interface Exponent {
    /** A fresh copy, big-endian. */
    byte[] magnitude();
  }
}
