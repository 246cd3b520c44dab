package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;
import org.splitpen.alternatives.Forgery;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;

/** One group and key for all tests. */
final class Groups {
  static final Curve CURVE = Curve.P256;
  static final BigInteger Q = Oracle.order(CURVE);
  static final ClassGroup GROUP = new ClassGroup(CURVE, new byte[] {1});
  static final SecretInteger SK = ClKey.SECRETS.draw(TestKeys.coins());
  static final ProvenClKey PROVEN = ProvenClKey.of(Forgery.CONTEXT, GROUP, SK, TestKeys.coins());
  static final ClKey KEY = new ClKey(GROUP, PROVEN.pk());
  static final SecretScalar K2 = TestKeys.coins().scalar();
  static final SecretScalar X = TestKeys.coins().scalar();
  static final SecretScalar Y = TestKeys.coins().scalar();
  static final ProvenClEncryption ENC =
      ProvenClEncryption.of(Forgery.CONTEXT, KEY, K2, TestKeys.coins());
  static final ProvenClAffine AFF =
      ProvenClAffine.of(Forgery.CONTEXT, KEY, ENC.k(), X, Y, TestKeys.coins());

  private Groups() {}
}
