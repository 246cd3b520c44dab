package org.splitpen.cli.keyfile;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.operator.DefaultAlgorithmNameFinder;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Secrets;

/** The scalar in a SEC1 (RFC 5915) or PKCS#8 (RFC 5958) structure. */
final class EcKey {
  private static final Map<String, String> OTHER_ALGORITHMS =
      Map.ofEntries(
          Map.entry(PKCSObjectIdentifiers.rsaEncryption.getId(), "RSA"),
          Map.entry(PKCSObjectIdentifiers.id_RSASSA_PSS.getId(), "RSA-PSS"),
          Map.entry(X9ObjectIdentifiers.id_dsa.getId(), "DSA"),
          Map.entry("1.3.101.110", "X25519"),
          Map.entry("1.3.101.111", "X448"),
          Map.entry("1.3.101.112", "Ed25519"),
          Map.entry("1.3.101.113", "Ed448"));

  private EcKey() {}

  static SecretScalar ofPkcs8(Structure pkcs8, Secrets secrets) throws Refusal {
    var algorithm = AlgorithmIdentifier.getInstance(pkcs8.field(1));
    ASN1ObjectIdentifier id = algorithm.getAlgorithm();
    if (!id.equals(X9ObjectIdentifiers.id_ecPublicKey)) {
      throw Refusal.algorithm(
          OTHER_ALGORITHMS.getOrDefault(
              id.getId(), new DefaultAlgorithmNameFinder().getAlgorithmName(id)));
    }
    Curve curve = curve(algorithm.getParameters());
    Structure sec1 = Structure.in(pkcs8.octets(2), secrets);
    if (sec1.kind() != Structure.Kind.SEC1) {
      throw Refusal.unknownForm();
    }
    ASN1Encodable repeated = ECPrivateKey.getInstance(sec1.value()).getParametersObject();
    if (repeated != null && curve(repeated) != curve) {
      throw Refusal.damaged("it names two different curves");
    }
    SecretScalar x = secrets.own(scalar(sec1, curve, secrets));
    for (ASN1Encodable field : ASN1Sequence.getInstance(pkcs8.value())) {
      if (field instanceof ASN1TaggedObject tagged && tagged.hasContextTag(1)) {
        requireOwn(ASN1BitString.getInstance(tagged, false), x);
      }
    }
    return x.secretCopy();
  }

  static SecretScalar ofSec1(Structure sec1, Secrets secrets) throws Refusal {
    Curve curve = curve(ECPrivateKey.getInstance(sec1.value()).getParametersObject());
    return scalar(sec1, curve, secrets);
  }

  private static Curve curve(@Nullable ASN1Encodable parameters) throws Refusal {
    if (parameters == null) {
      throw Refusal.damaged("it does not say which curve its key is on");
    }
    if (parameters instanceof ASN1ObjectIdentifier id) {
      String name = requireNonNullElse(ECNamedCurveTable.getName(id), id.getId());
      return Stream.of(Curve.values())
          .filter(curve -> id.equals(ECNamedCurveTable.getOID(curve.id())))
          .findFirst()
          .orElseThrow(() -> Refusal.curve("the curve " + name));
    }
    var spelledOut = X9ECParameters.getInstance(parameters);
    return Stream.of(Curve.values())
        .filter(curve -> isSame(spelledOut, ECNamedCurveTable.getByName(curve.id())))
        .findFirst()
        .orElseThrow(() -> Refusal.curve("another curve, which it spells out and does not name"));
  }

  /** Points are equal only on equal curves. */
  private static boolean isSame(X9ECParameters one, X9ECParameters other) {
    return one.getN().equals(other.getN()) && one.getG().equals(other.getG());
  }

  private static SecretScalar scalar(Structure sec1, Curve curve, Secrets secrets) throws Refusal {
    SecretScalar x = secrets.own(inRange(sec1.octets(1), curve, secrets));
    requireOwn(ECPrivateKey.getInstance(sec1.value()).getPublicKey(), x);
    return x.secretCopy();
  }

  /** The stated public key is the only checksum that the formats have. */
  private static void requireOwn(@Nullable ASN1BitString stated, SecretScalar x) throws Refusal {
    if (stated != null && !isEncoding(stated.getBytes(), x.timesBase())) {
      throw Refusal.damaged("its private key does not match its public key");
    }
  }

  /** Old OpenSSL drops a leading zero, and some Java libraries add one. */
  private static SecretScalar inRange(byte[] written, Curve curve, Secrets secrets) throws Refusal {
    byte[] fixed = secrets.own(new byte[curve.scalarBytes()]);
    int surplus = written.length > fixed.length && written[0] == 0 ? 1 : 0;
    int length = written.length - surplus;
    var outOfRange = Refusal.damaged("its private key is out of range for " + curve.id());
    if (length > fixed.length) {
      throw outOfRange;
    }
    System.arraycopy(written, surplus, fixed, fixed.length - length, length);
    try {
      SecretScalar x = SecretScalar.importFrom(curve, fixed);
      if (x.isZero()) {
        throw outOfRange;
      }
      return x;
    } catch (IllegalArgumentException _) {
      throw outOfRange;
    }
  }

  /** Uncompressed, compressed or hybrid (X9.62). */
  private static boolean isEncoding(byte[] stated, Point point) {
    byte[] hybrid = point.encode();
    hybrid[0] |= point.compress()[0];
    return Stream.of(point.encode(), point.compress(), hybrid)
        .anyMatch(form -> Arrays.equals(form, stated));
  }
}
