package org.splitpen.alternatives.classgroup;

import static java.math.BigInteger.ONE;
import static org.splitpen.protocol.Holder.COORDINATOR;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitpen.alternatives.integers.Challenge;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Primes;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.ffi.NativeLibrary;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The forms of discriminant -p q^3, where f = (q^2, q) has order q and easy logarithms. */
public final class ClassGroup {
  private static final int PRIME_BITS = 1571;
  private static final int GENERATOR_BITS = 128;

  /** No reduced form has a larger a or b. */
  private static final Range COEFFICIENTS = Range.signed(ONE.shiftLeft(1170));

  public static final int FORM_BYTES = 2 * COEFFICIENTS.bytes();

  final Curve curve;
  final BigInteger p;
  final BigInteger discriminant;
  final Form g;

  /** Derives p and g from a seed that neither holder chose alone. */
  public ClassGroup(Curve curve, byte[] seed) {
    this.curve = curve;
    BigInteger q = curve.order().value();
    BigInteger start =
        hash(curve, seed, 0, PRIME_BITS).setBit(PRIME_BITS - 1).setBit(PRIME_BITS - 2);
    p =
        Stream.iterate(start, ONE::add)
            .filter(it -> (it.intValue() * q.intValue() & 3) == 3)
            .filter(it -> Primes.jacobi(q, it) == -1 && Primes.isPrime(it))
            .findFirst()
            .orElseThrow();
    discriminant = p.multiply(q.pow(3)).negate();
    g = generator(curve, seed, discriminant);
  }

  /** Loads GMP now, and not at first use. */
  public static void load() {
    NativeLibrary.gmp();
  }

  private static Form generator(Curve curve, byte[] seed, BigInteger discriminant) {
    BigInteger a =
        IntStream.iterate(1, i -> i + 1)
            .mapToObj(
                i -> hash(curve, seed, i, GENERATOR_BITS).setBit(GENERATOR_BITS - 1).setBit(0))
            .filter(it -> Primes.isPrime(it) && Primes.jacobi(discriminant, it) == 1)
            .findFirst()
            .orElseThrow();
    BigInteger root = Primes.root(discriminant, a);
    try (var composer = new Composer(discriminant)) {
      var form = composer.load(new Form(a, root.testBit(0) ? root : a.subtract(root)));
      byte[] exponent = curve.order().value().shiftLeft(1).toByteArray();
      return composer.product(List.of(new Composer.Power(form, exponent))).reveal();
    }
  }

  private static BigInteger hash(Curve curve, byte[] seed, int index, int bits) {
    var context = new Context(curve, "parameters", COORDINATOR, seed);
    return new Challenge(context, "class-group").add(BigInteger.valueOf(index)).ofBits(bits);
  }

  /** Accepts only a form that is of this discriminant, reduced, primitive and a square. */
  public Form read(Reader in, String name) throws PeerFault {
    BigInteger a = COEFFICIENTS.read(in, name);
    BigInteger b = COEFFICIENTS.read(in, name);
    Checks.inBounds(in, a.signum() > 0, name);
    BigInteger[] division = b.pow(2).subtract(discriminant).divideAndRemainder(a.shiftLeft(2));
    Checks.inBounds(in, division[1].signum() == 0, name + ": discriminant");
    BigInteger c = division[0];
    boolean reduced =
        b.compareTo(a.negate()) > 0
            && b.compareTo(a) <= 0
            && a.compareTo(c) < (b.signum() < 0 ? 0 : 1);
    Checks.inBounds(in, reduced, name + ": reduced");
    Checks.inBounds(in, a.gcd(b).gcd(c).equals(ONE), name + ": primitive");
    // Anyone can find the form of order 2, which would pass a proof for every even challenge.
    Checks.inBounds(in, Primes.jacobi(a, p) == 1, name + ": square");
    return new Form(a, b);
  }

  public static void write(Writer out, Form... forms) {
    for (Form form : forms) {
      COEFFICIENTS.write(out, form.a());
      COEFFICIENTS.write(out, form.b());
    }
  }

  /** A challenge that binds this group, and these forms. */
  Challenge challenge(Context context, String proof, Form... forms) {
    var challenge = new Challenge(context, proof).add(discriminant, g.a(), g.b());
    Stream.of(forms).forEach(it -> challenge.add(it.a(), it.b()));
    return challenge;
  }
}
