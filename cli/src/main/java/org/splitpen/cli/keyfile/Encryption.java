package org.splitpen.cli.keyfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.misc.MiscObjectIdentifiers;
import org.bouncycastle.asn1.misc.ScryptParams;
import org.bouncycastle.asn1.pkcs.KeyDerivationFunc;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.bc.BcPEMDecryptorProvider;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;

/** A key under a passphrase. No scheme here authenticates, so a wrong one may decrypt to noise. */
@FunctionalInterface
interface Encryption {
  long MOST_ITERATIONS = 10_000_000;

  /** scrypt's N r p. It fills 128 bytes for each, so this is 64 MiB. */
  long MOST_SCRYPT_COST = 1 << 19;

  /** scrypt hashes its salt again for every 32 of those bytes. */
  int LONGEST_SCRYPT_SALT = 64;

  /** Empty if the padding is wrong. The caller wipes the result. */
  Optional<byte[]> open(String passphrase) throws Refusal;

  /** OpenSSL's traditional PEM encryption, whose header is "CIPHER,IV". */
  static Encryption traditional(String header, byte[] ciphertext) throws Refusal {
    String[] parts = header.split(",", -1);
    if (!parts[0].matches("(AES-(128|192|256)|DES|DES-EDE3)-CBC")) {
      throw Refusal.encryption("with %s, which Splitpen does not read".formatted(parts[0]));
    }
    if (parts[1].length() != (parts[0].startsWith("AES") ? 32 : 16)) {
      throw Refusal.damaged("its DEK-Info line is damaged");
    }
    return passphrase -> {
      try {
        return Optional.of(
            new BcPEMDecryptorProvider(byteByByte(passphrase))
                .get(parts[0])
                .decrypt(ciphertext, HexFormat.of().parseHex(parts[1])));
      } catch (IOException _) {
        return Optional.empty();
      }
    };
  }

  /** PKCS#8's EncryptedPrivateKeyInfo, under PBES2, PBES1 or a scheme of PKCS#12. */
  static Encryption ofPkcs8(Structure encrypted) throws Refusal {
    var scheme = AlgorithmIdentifier.getInstance(encrypted.field(0));
    ASN1ObjectIdentifier id = scheme.getAlgorithm();
    boolean pbes2 = id.equals(PKCSObjectIdentifiers.id_PBES2);
    boolean pbes1 = !pbes2 && id.on(new ASN1ObjectIdentifier("1.2.840.113549.1.5"));
    var unknown = Refusal.encryption("in a way that Splitpen does not read");
    if (!pbes2 && !pbes1 && !id.on(PKCSObjectIdentifiers.pkcs_12PbeIds)) {
      throw unknown;
    }
    if (!isAffordable(scheme, pbes2)) {
      throw Refusal.encryption(
          "with more than 10 million iterations, or 64 MiB of scrypt, or a long salt");
    }
    var library =
        new JcePKCSPBEInputDecryptorProviderBuilder().setProvider(new BouncyCastleProvider());
    return passphrase -> {
      // Bouncy Castle refuses an empty one. HMAC pads its key with zeros, so one zero is the same.
      String given = pbes2 && passphrase.isEmpty() ? "\0" : passphrase;
      char[] letters = pbes1 ? byteByByte(given) : given.toCharArray();
      var ciphertext = new ByteArrayInputStream(encrypted.octets(1));
      try (var in = library.build(letters).get(scheme).getInputStream(ciphertext)) {
        return Optional.of(in.readAllBytes());
      } catch (OperatorCreationException _) {
        throw unknown;
      } catch (IOException _) {
        return Optional.empty();
      } finally {
        Arrays.fill(letters, '\0');
      }
    };
  }

  /** The file sets the work, and must not be able to ask for hours or gigabytes. */
  private static boolean isAffordable(AlgorithmIdentifier scheme, boolean pbes2) {
    Object parameters = scheme.getParameters();
    if (pbes2) {
      KeyDerivationFunc derivation = PBES2Parameters.getInstance(parameters).getKeyDerivationFunc();
      parameters = derivation.getParameters();
      if (derivation.getAlgorithm().equals(MiscObjectIdentifiers.id_scrypt)) {
        var scrypt = ScryptParams.getInstance(parameters);
        return scrypt.getSalt().length <= LONGEST_SCRYPT_SALT
            && isWithin(
                MOST_SCRYPT_COST,
                scrypt
                    .getCostParameter()
                    .multiply(scrypt.getBlockSize())
                    .multiply(scrypt.getParallelizationParameter()));
      }
    }
    // Every other scheme's parameters begin with the salt and the count.
    var count = ASN1Integer.getInstance(ASN1Sequence.getInstance(parameters).getObjectAt(1));
    return isWithin(MOST_ITERATIONS, count.getValue());
  }

  private static boolean isWithin(long limit, BigInteger work) {
    return work.signum() > 0 && work.compareTo(BigInteger.valueOf(limit)) <= 0;
  }

  /** In the older schemes OpenSSL hashes UTF-8, and Bouncy Castle each char's low byte. */
  private static char[] byteByByte(String passphrase) {
    return new String(passphrase.getBytes(UTF_8), ISO_8859_1).toCharArray();
  }
}
