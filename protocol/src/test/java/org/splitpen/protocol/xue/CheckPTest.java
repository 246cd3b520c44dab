package org.splitpen.protocol.xue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.CURVE;
import static org.splitpen.protocol.Links.context;
import static org.splitpen.protocol.Oracle.integer;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** Section 4.4, against a coordinator that knows more than any real one: every k2. */
class CheckPTest {
  private static final Scalar UNIT = Scalar.of(CURVE, 1);

  private final SecureRandom random = Seeded.random(1);
  private final Pair cosigner = new Pair("xue-ot", context(COSIGNER));
  private final SecretScalar x1 = new Pair("xue-ot", context(COORDINATOR)).unsealX1();
  private final List<Product> products = new ArrayList<>();
  private final List<Offer> offers = new ArrayList<>();

  @BeforeEach
  void multiply() {
    for (int i = 0; i < 8; i++) {
      var ours = new Product(draw(), draw());
      SecretScalar k2 = draw();
      products.add(new Product(k2, k2.secretCopy().multiply(ours.factor()).subtract(ours.share())));
      offers.add(Offer.of(ours, draw().reveal(), x1));
    }
  }

  private SecretScalar draw() {
    return SecretScalar.random(CURVE, random);
  }

  private List<CosignerPresignature> accept() throws PeerFault {
    var m4 = new Writer();
    offers.forEach(offer -> offer.write(m4));
    return Presigning.accept(
        cosigner, new byte[32], products, new Reader(m4.finish(), COORDINATOR));
  }

  private Scalar a(int i) {
    return products.get(i).factor().secretCopy().add(offers.get(i).offset()).reveal();
  }

  private void addToCorrection(int i, Scalar error) {
    Offer offer = offers.get(i);
    offers.set(i, new Offer(offer.publicFactor(), offer.offset(), offer.correction().plus(error)));
  }

  /** The batched check's plain twin: y G = a Q1' - Q1. */
  private boolean holdsAlone(int i) {
    BigInteger y = integer(products.get(i).share()).add(integer(offers.get(i).correction()));
    ECPoint right =
        Oracle.theirs(offers.get(i).publicFactor())
            .multiply(integer(a(i)))
            .subtract(Oracle.theirs(cosigner.coordinatorPublicShare()));
    return Oracle.domain(CURVE).getG().multiply(y.mod(Oracle.order(CURVE))).equals(right);
  }

  @Test
  void aBatchPassesIfEachEquationHolds() throws Exception {
    assertThat(IntStream.range(0, 8)).allMatch(this::holdsAlone);

    assertThat(accept()).hasSize(8);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 7})
  void aBatchFailsIfOneDoesNot(int i) {
    addToCorrection(i, UNIT);
    assertThat(holdsAlone(i)).isFalse();

    assertFault(COORDINATOR, Check.PRESIGNATURE, this::accept);
  }

  @Test
  void errorsThatCancelInAnUnweightedSumAreCaught() {
    addToCorrection(0, a(0));
    addToCorrection(1, a(1).negated());

    assertFault(COORDINATOR, Check.PRESIGNATURE, this::accept);
  }

  @Test
  void anOffsetThatCancelsTheNonceIsCaught() {
    Scalar minusK2 = products.get(2).factor().secretCopy().negate().reveal();
    offers.set(2, new Offer(offers.get(2).publicFactor(), minusK2, UNIT));

    assertFault(COORDINATOR, Check.ZERO_NONCE, this::accept);
  }
}
