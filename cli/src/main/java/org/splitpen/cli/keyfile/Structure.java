package org.splitpen.cli.keyfile;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1InputStream;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.splitpen.protocol.secret.Secrets;

/** A DER value from a key file. It is known by the types of its fields, since DER has no label. */
record Structure(Kind kind, ASN1Primitive value) {
  /** A shape has a letter for each field: Integer, Octets, Bits, Sequence or Tagged. */
  enum Kind {
    SEC1("IOT{0,2}"),
    PKCS8("ISOT{0,2}"),
    ENCRYPTED("SO"),
    RSA("I{9}S?"),
    DSA("I{6}"),
    PUBLIC_KEY("SB|II"),
    CERTIFICATE("SSB"),
    PKCS12("ISS?"),
    PARAMETERS("ISSOII?");

    private final String shape;

    Kind(String shape) {
      this.shape = shape;
    }
  }

  /** The one structure in {@code der}, not counting a curve's parameters. */
  static Structure in(byte[] der, Secrets secrets) throws Refusal {
    var found = new ArrayList<Structure>();
    var rest = new ByteArrayInputStream(der);
    try (var in = new ASN1InputStream(rest, der.length)) {
      // A shell or an editor may have added a line end.
      while (!isBlank(der, der.length - rest.available())) {
        found.add(of(in.readObject(), secrets));
      }
    } catch (IOException | RuntimeException _) {
      throw Refusal.unknownForm();
    }
    // Without -noout, openssl ecparam -genkey writes the curve before the key.
    found.removeIf(it -> it.kind == Kind.PARAMETERS);
    if (found.size() > 1) {
      throw new Refusal(
          "it has several DER values, one after another", "give a file with only the private key");
    }
    return found.stream().findFirst().orElseThrow(Refusal::unknownForm);
  }

  private static boolean isBlank(byte[] bytes, int from) {
    while (from < bytes.length && Character.isWhitespace(bytes[from])) {
      from++;
    }
    return from == bytes.length;
  }

  private static Structure of(ASN1Primitive value, Secrets secrets) throws Refusal {
    if (value instanceof ASN1ObjectIdentifier) {
      return new Structure(Kind.PARAMETERS, value);
    }
    List<ASN1Encodable> fields = List.of(ASN1Sequence.getInstance(value).toArray());
    for (ASN1Encodable field : fields) {
      if (field instanceof ASN1OctetString octets) {
        // The library's own array, and not a copy.
        secrets.own(octets.getOctets());
      }
    }
    String shape = fields.stream().map(Structure::letter).collect(Collectors.joining());
    return Stream.of(Kind.values())
        .filter(kind -> shape.matches(kind.shape))
        .findFirst()
        .map(kind -> new Structure(kind, value))
        .orElseThrow(Refusal::unknownForm);
  }

  private static String letter(ASN1Encodable field) {
    return switch (field) {
      case ASN1Integer _ -> "I";
      case ASN1OctetString _ -> "O";
      case ASN1BitString _ -> "B";
      case ASN1Sequence _ -> "S";
      case ASN1TaggedObject _ -> "T";
      default -> "?";
    };
  }

  ASN1Encodable field(int index) {
    return ASN1Sequence.getInstance(value).getObjectAt(index);
  }

  byte[] octets(int index) {
    return ASN1OctetString.getInstance(field(index)).getOctets();
  }

  /** The library's own text would have the key in it. */
  @Override
  public String toString() {
    return "Structure[" + kind + "]";
  }
}
