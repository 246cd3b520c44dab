package org.splitpen.cli.keyfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;

/** Files as the real tools write them. OpenSSL says which public key each has. */
class PrivateKeyFileTest {
  private static final String PASSPHRASE = "žluťoučký kůň";
  private static final String P256 = "06082a8648ce3d030107";

  private static Tools tools;
  private static byte[] publicKey;

  @BeforeAll
  static void makeAKey(@TempDir Path folder) {
    tools = new Tools(folder);
    tools.run(
        """
        echo '%s' > pass
        openssl ecparam -genkey -name prime256v1 -out key
        openssl req -x509 -key key -subj /CN=www -out cert
        openssl pkcs12 -export -inkey key -in cert -name www -passout pass:x -out bundle
        openssl genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa
        openssl dsaparam -genkey -noout -out dsa 1024
        """
            .formatted(PASSPHRASE));
    publicKey = publicKeyOf("key");
  }

  private static byte[] publicKeyOf(String file) {
    byte[] der = tools.run("openssl pkey -pubout -outform DER -in " + file);
    return SubjectPublicKeyInfo.getInstance(der).getPublicKeyData().getBytes();
  }

  private static SecretScalar parse(byte[] file) {
    return PrivateKeyFile.parse(
        file,
        "it",
        () -> {
          throw new AssertionError("asked for a passphrase");
        });
  }

  private static SecretScalar parse(byte[] file, String passphrase) {
    return PrivateKeyFile.parse(file, "it", () -> List.of(passphrase));
  }

  private static void assertRefused(byte[] file, String cause, String next) {
    Problem problem = catchThrowableOfType(Problem.class, () -> parse(file));

    assertThat(problem).hasMessageStartingWith("cannot import it: ").hasMessageContaining(cause);
    assertThat(problem.next()).contains(next);
    assertThat(problem.type()).isEqualTo(ProblemType.BAD_KEY_FILE);
  }

  /** DER from a tag and its content, in hex. */
  private static String der(String tag, String... parts) {
    String content = String.join("", parts);
    int length = content.length() / 2;
    return "%s%s%02x%s".formatted(tag, length < 0x80 ? "" : "81", length, content);
  }

  private static byte[] sec1(String scalar, String... rest) {
    return HexFormat.of().parseHex(der("30", "020101", der("04", scalar), String.join("", rest)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat key",
        "openssl ec -in key",
        "openssl ec -in key -text",
        "openssl ec -in key -outform DER",
        "openssl ec -in key -outform DER; echo",
        "openssl ec -in key -no_public",
        "openssl ec -in key -conv_form compressed",
        "openssl ec -in key -conv_form hybrid",
        "openssl ec -in key -param_enc explicit",
        "openssl ec -in key -param_enc explicit | openssl pkcs8 -topk8 -nocrypt",
        "openssl pkey -in key",
        "openssl pkcs8 -topk8 -nocrypt -in key -outform DER",
        "cat cert key cert",
        "openssl pkcs12 -in bundle -passin pass:x -noenc",
        "printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' key",
        "sed 's/$/\\r/' key | iconv -t UTF-16",
        "tr '\\n' '\\r' < key",
        "tr '\\n' ' ' < key",
        "tr -d '\\n' < key",
        "printf '{\"key\": \"'; sed -z 's/\\n/\\\\n/g' key; echo '\"}'",
        "echo 'key: |'; sed 's/^/    /; s/$/ \\n/' key",
        "sed 's/^/> /' key",
        "sed '/^-/s/.*/\\L&/' key",
        "cp key copy; chmod 600 copy; ssh-keygen -q -p -N '' -f copy >&2; ssh-keygen -q -p -N '' -m PKCS8 -f copy >&2; cat copy"
      })
  void aPlainFileGivesTheKey(String script) {
    assertThat(parse(tools.run(script)).timesBase().encode()).isEqualTo(publicKey);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pkey -aes256",
        "pkey -des3",
        "pkey -camellia256",
        "pkcs8 -topk8 -outform DER",
        "pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA1",
        "pkcs8 -topk8 -v2 aes-192-cbc -v2prf hmacWithSHA512",
        "pkcs8 -topk8 -scrypt",
        "pkcs8 -topk8 -v1 PBE-SHA1-3DES",
        "pkcs8 -topk8 -v1 PBE-MD5-DES -provider legacy -provider default",
        "ec -aes128",
        "ec -aes256",
        "ec -des -provider legacy -provider default",
        "ec -des3"
      })
  void anEncryptedFileOpensWithItsPassphraseOnly(String command) {
    byte[] file = tools.run("openssl " + command + " -in key -passout file:pass");

    assertThat(parse(file, PASSPHRASE).timesBase().encode()).isEqualTo(publicKey);
    assertThat(List.of("wrong", ""))
        .extracting(typed -> catchThrowableOfType(Problem.class, () -> parse(file, typed)).type())
        .containsOnly(ProblemType.WRONG_PASSPHRASE);
  }

  @Test
  void aPassphraseMayBeEmpty() {
    byte[] file = tools.run("openssl pkcs8 -topk8 -in key -passout pass:");

    assertThat(parse(file, "").timesBase().encode()).isEqualTo(publicKey);
  }

  @Test
  void anUnknownCipherIsNotCalledAWrongPassphrase() {
    byte[] file = tools.run("openssl pkey -in key -aria256 -passout file:pass");

    assertThat(catchThrowableOfType(Problem.class, () -> parse(file, PASSPHRASE)))
        .hasMessageContaining("encrypted in a way that Splitpen does not read");
  }

  @Test
  void aTraditionallyEncryptedFileSurvivesCrLfAndIndenting() {
    byte[] file = tools.run("openssl ec -aes256 -in key -passout pass:1234 | sed 's/.*/  &\\r/'");

    assertThat(parse(file, "1234").timesBase().encode()).isEqualTo(publicKey);
  }

  @Test
  void aWrongPassphraseIsCalledWrongEvenIfItsPaddingIsGood() {
    byte[] file = tools.run("openssl ec -aes128 -in key -passout file:pass");

    assertThat(IntStream.range(0, 2000))
        .extracting(i -> catchThrowableOfType(Problem.class, () -> parse(file, "" + i)).type())
        .containsOnly(ProblemType.WRONG_PASSPHRASE);
  }

  @ParameterizedTest
  @CsvSource({"prime256v1, P256", "secp384r1, P384", "secp521r1, P521", "secp256k1, SECP256K1"})
  void eachCurveIsKnownByItsNameOrItsNumbers(String name, Curve curve) {
    byte[] file = tools.run("openssl ecparam -genkey -noout -name " + name + " | tee other");
    byte[] spelledOut = tools.run("openssl ec -in other -param_enc explicit");

    assertThat(parse(file).curve()).isEqualTo(curve);
    assertThat(List.of(parse(file), parse(spelledOut)))
        .extracting(x -> x.timesBase().encode())
        .containsOnly(publicKeyOf("other"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"named_curve", "explicit"})
  void derMayHaveTheCurveBeforeTheKey(String form) {
    byte[] file =
        tools.run(
            "openssl ecparam -name prime256v1 -outform DER -param_enc %s; openssl ec -in key -outform DER"
                .formatted(form));

    assertThat(parse(file).timesBase().encode()).isEqualTo(publicKey);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          cat rsa => is RSA => key create
          openssl rsa -in rsa -traditional => is RSA => key create
          openssl rsa -in rsa -traditional -outform DER => is RSA => key create
          openssl rsa -in rsa -traditional -aes128 -passout file:pass => is RSA => key create
          openssl pkey -in dsa => is DSA => key create
          openssl dsa -in dsa -outform DER => is DSA => key create
          openssl genpkey -algorithm ED25519 => is Ed25519 => key create
          openssl genpkey -algorithm ED25519 -outform DER => is Ed25519 => key create
          openssl genpkey -algorithm ED448 => is Ed448 => key create
          openssl genpkey -algorithm X25519 => is X25519 => key create
          openssl ecparam -genkey -name secp224r1 => secp224r1 => P-256, P-384
          openssl ecparam -genkey -name brainpoolP256r1 | openssl pkey => brainpoolP256r1 => P-256
          openssl ecparam -genkey -name brainpoolP256r1 -param_enc explicit => another curve => P-256
          openssl pkey -in key -pubout => PUBLIC KEY, but no private key => the private key
          openssl pkey -in key -pubout -outform DER => a public key, but no => the private key
          cat cert => CERTIFICATE, but no private key => the private key
          openssl x509 -in cert -outform DER => a certificate => the private key
          openssl ecparam -name prime256v1 => EC PARAMETERS, but no => the private key
          cat bundle => a PKCS#12 bundle => openssl pkcs12 -nocerts
          ssh-keygen -q -t ecdsa -N '' -f a; cat a => OpenSSH's own => ssh-keygen -p -m PKCS8
          ssh-keygen -q -t ed25519 -N secret -a 1 -f b; cat b => OpenSSH Ed25519 => key create
          ssh-keygen -q -t rsa -b 1024 -N '' -f c; cat c => OpenSSH RSA => key create
          ssh-keygen -q -t ecdsa -N '' -f d; cat d.pub => an OpenSSH public key => the private key
          echo 'PuTTY-User-Key-File-3: ecdsa-sha2-nistp256' => a PuTTY key => puttygen
          echo '{"kty": "EC"}' => a JSON Web Key => export it
          printf '\\xfe\\xed\\xfe\\xed\\0\\0\\0\\2' => a Java keystore => keytool
          cat key rsa => more than one private key => only the one
          for i in 1 2; do openssl ec -in key -outform DER; done => several DER values => only the
          head -n -1 key => lacks its BEGIN or END line => undamaged copy
          sed 6d key => damaged => openssl pkey
          true => is empty => the private key
          echo hello => not SEC1 or PKCS#8 => openssl pkey
          openssl ec -in key -camellia128 -passout file:pass => CAMELLIA-128-CBC => openssl pkey -aes256
          openssl ec -in key -aes128 -passout file:pass | sed '/DEK/s/.$//' => DEK-Info => undamaged
          """)
  void whatCannotBeImportedIsNamedWithTheNextStep(String script, String cause, String next) {
    assertRefused(tools.run(script), cause, next);
  }

  @Test
  void anEncryptedRsaKeyIsNamedOnceItIsOpen() {
    byte[] file = tools.run("openssl pkey -in rsa -aes128 -passout file:pass");

    assertThat(catchThrowableOfType(Problem.class, () -> parse(file, PASSPHRASE)))
        .hasMessageContaining("is RSA");
  }

  @Test
  void thePublicKeyOfASecondVersionOfPkcs8IsComparedToo() {
    Point seven = Scalar.of(Curve.P256, 7).timesBase();
    Function<String, byte[]> withScalar =
        scalar ->
            HexFormat.of()
                .parseHex(
                    der(
                        "30",
                        "020101",
                        der("30", "06072a8648ce3d0201", P256),
                        der("04", HexFormat.of().formatHex(sec1(scalar))),
                        der("81", "00", HexFormat.of().formatHex(seven.encode()))));

    assertThat(parse(withScalar.apply("07")).timesBase()).isEqualTo(seven);
    assertRefused(withScalar.apply("08"), "does not match its public key", "undamaged");
  }

  @Test
  void aFileCannotAskForEndlessWork() {
    String aes = der("30", "060960864801650304012a", der("04", "00".repeat(16)));
    String salt = der("04", "00".repeat(8));
    for (String derivation :
        List.of(
            der("30", "06092a864886f70d01050c", der("30", salt, "02047fffffff")),
            der("30", "06092b06010401da47040b", der("30", salt, "0203100000020108020101")),
            der(
                "30",
                "06092b06010401da47040b",
                der("30", der("04", "00".repeat(65)), "020102020101020101")))) {
      String pbes2 = der("30", "06092a864886f70d01050d", der("30", derivation, aes));
      byte[] file = HexFormat.of().parseHex(der("30", pbes2, der("04", "00".repeat(16))));

      assertRefused(file, "more than 10 million iterations, or 64 MiB", "encrypt it anew");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30, 31, 32})
  void leadingZerosMayBeDroppedOrAdded(int zeros) {
    assertThat(parse(sec1("00".repeat(zeros) + "07", der("a0", P256))).timesBase())
        .isEqualTo(Scalar.of(Curve.P256, 7).timesBase());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "00",
        "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
        "010000000000000000000000000000000000000000000000000000000000000007"
      })
  void aScalarOutOfRangeIsNotReduced(String scalar) {
    assertRefused(sec1(scalar, der("a0", P256)), "out of range for P-256", "undamaged");
  }

  @Test
  void aKeyIsOnExactlyOneCurve() {
    String inner = HexFormat.of().formatHex(sec1("07", der("a0", "06052b8104000a")));
    String pkcs8 = der("30", "020100", der("30", "06072a8648ce3d0201", P256), der("04", inner));

    assertRefused(HexFormat.of().parseHex(pkcs8), "two different curves", "undamaged");
    assertRefused(sec1("07"), "does not say which curve", "undamaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ec", "ec -outform DER", "pkcs8 -topk8 -nocrypt -outform DER"})
  void noFlippedBitOrCutGivesAnotherKey(String command) {
    byte[] file = tools.run("openssl " + command + " -in key");
    for (int at = 0; at < 9 * file.length; at++) {
      byte[] damaged = at % 9 == 8 ? Arrays.copyOf(file, at / 9) : file.clone();
      if (at % 9 < 8) {
        damaged[at / 9] ^= (byte) (1 << (at % 9));
      }
      try (SecretScalar x = parse(damaged)) {
        assertThat(x.timesBase().encode()).as("change %d", at).isEqualTo(publicKey);
      } catch (Problem problem) {
        assertThat(problem.type()).isEqualTo(ProblemType.BAD_KEY_FILE);
      }
    }
  }

  @Test
  void endlessNestingIsRefused() {
    assertRefused(HexFormat.of().parseHex("3080".repeat(500_000)), "not SEC1", "openssl pkey");
  }
}
