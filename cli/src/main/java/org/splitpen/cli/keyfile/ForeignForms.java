package org.splitpen.cli.keyfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.splitpen.protocol.secret.Secrets;

/** Key files that we do not read, known well enough to say what to do with each. */
final class ForeignForms {
  private static final Pattern SSH_PUBLIC = Pattern.compile("(ssh|ecdsa)-\\S{1,60} AAAA");
  private static final Pattern PUTTY = Pattern.compile("PuTTY-User-Key-File");
  private static final Pattern JWK = Pattern.compile("\"kty\"");
  private static final Pattern JKS = Pattern.compile("^(\\xFE\\xED\\xFE\\xED|\\xCE{4})");

  private ForeignForms() {}

  /** For a file that is neither PEM nor DER. */
  static Optional<Refusal> of(CharBuffer text) {
    if (SSH_PUBLIC.matcher(text).find()) {
      return Optional.of(Refusal.noPrivateKey("an OpenSSH public key"));
    }
    if (PUTTY.matcher(text).find()) {
      return convert("a PuTTY key", "run puttygen FILE -O private-openssh -o NEW, and give that");
    }
    if (JWK.matcher(text).find()) {
      return convert("a JSON Web Key", "export it as PKCS#8, and give that");
    }
    if (JKS.matcher(text).find()) {
      return convert(
          "a Java keystore",
          "make it PKCS#12 with keytool -importkeystore -srckeystore FILE -destkeystore NEW.p12, and give that to openssl pkcs12 -nocerts");
    }
    return Optional.empty();
  }

  static Refusal pkcs12() {
    return new Refusal(
        "it is a PKCS#12 bundle",
        "take the key out with openssl pkcs12 -nocerts -in FILE -out NEW, and give that");
  }

  /** The key's type stands in the clear near the start, even under a passphrase. */
  static Refusal openSsh(PemBlock block, Secrets secrets) throws Refusal {
    CharBuffer content = ISO_8859_1.decode(ByteBuffer.wrap(block.content(secrets)));
    secrets.own(() -> Arrays.fill(content.array(), '\0'));
    var type = Pattern.compile("\\x00.(ssh-ed25519|ssh-rsa|ssh-dss|sk-)").matcher(content);
    if (!type.find()) {
      return new Refusal(
          "it is in OpenSSH's own format",
          "copy it, convert the copy with ssh-keygen -p -m PKCS8 -f COPY, and give that");
    }
    return Refusal.algorithm(
        switch (type.group(1)) {
          case "ssh-ed25519" -> "OpenSSH Ed25519";
          case "ssh-rsa" -> "OpenSSH RSA";
          case "ssh-dss" -> "OpenSSH DSA";
          default -> "OpenSSH's handle to a FIDO token";
        });
  }

  private static Optional<Refusal> convert(String what, String next) {
    return Optional.of(new Refusal("it is " + what, next));
  }
}
