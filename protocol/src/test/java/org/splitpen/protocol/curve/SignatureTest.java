package org.splitpen.protocol.curve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Edits.flip;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.Seeded;

class SignatureTest {
  @ParameterizedTest
  @EnumSource
  void theFinalVerificationTakesBouncyCastlesSignaturesAndNoOthers(Curve curve) {
    BigInteger x = Oracle.edges(Oracle.order(curve)).getLast();
    Point key = Oracle.scalar(curve, x).timesBase();
    var signer = new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest()));
    signer.init(true, new ECPrivateKeyParameters(x, new ECDomainParameters(Oracle.domain(curve))));
    Scalar zero = Scalar.of(curve, 0);
    Scalar one = Scalar.of(curve, 1);

    for (int length : new int[] {1, 32, 48, 65, 66, 67, 128}) {
      byte[] digest = Seeded.bytes(new Random(length), length);
      BigInteger[] theirs = signer.generateSignature(digest);
      Scalar r = Oracle.scalar(curve, theirs[0]);
      Scalar s = Oracle.scalar(curve, theirs[1]);

      assertThat(Signature.verified(key, digest, r, s).orElseThrow().fixedWidth())
          .isEqualTo(Signature.verified(key, digest, r, s.negated()).orElseThrow().fixedWidth());
      assertThat(Signature.verified(key, flip(digest, 0), r, s)).isEmpty();
      assertThat(Signature.verified(key, digest, r.plus(one), s)).isEmpty();
      assertThat(Signature.verified(key, digest, r, s.plus(one))).isEmpty();
      assertThat(Signature.verified(key, digest, r, zero)).isEmpty();
      assertThat(Signature.verified(key, digest, zero, zero)).isEmpty();
      // This r makes the verifier's sum the identity.
      Scalar cancelling =
          Scalar.ofDigest(curve, digest).negated().times(Oracle.scalar(curve, x).inverse());
      assertThat(Signature.verified(key, digest, cancelling, s)).isEmpty();
    }
  }

  @Test
  void aValidSignatureHasOneEncodingForEachOfItsTwoForms() throws IOException {
    Curve curve = Curve.P256;
    BigInteger q = Oracle.order(curve);
    Point key = Scalar.of(curve, 7).timesBase();
    var signer = new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest()));
    var domain = new ECDomainParameters(Oracle.domain(curve));
    signer.init(true, new ECPrivateKeyParameters(BigInteger.valueOf(7), domain));
    byte[] digest = new byte[32];
    BigInteger r = signer.generateSignature(digest)[0];
    BigInteger s = signer.generateSignature(digest)[1];
    byte[] der = der(r, s);

    assertThat(Signature.isValid(key, digest, der)).isTrue();
    assertThat(Signature.isValid(key, digest, der(r, q.subtract(s)))).isTrue();
    var wrong =
        new ArrayList<>(
            List.of(
                new byte[0],
                der(r.add(q), s),
                der(r, s.add(q)),
                der(r, s.negate()),
                der(r, s, s),
                Arrays.append(der, (byte) 0),
                Arrays.concatenate(
                    new byte[] {der[0], (byte) 0x81}, Arrays.copyOfRange(der, 1, der.length))));
    IntStream.range(0, der.length).forEach(i -> wrong.add(flip(der, i)));
    assertThat(wrong).noneMatch(it -> Signature.isValid(key, digest, it));
  }

  private static byte[] der(BigInteger... numbers) throws IOException {
    return new DERSequence(Stream.of(numbers).map(ASN1Integer::new).toArray(ASN1Encodable[]::new))
        .getEncoded();
  }
}
