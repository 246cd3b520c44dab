package org.splitpen.cli.keyfile;

import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.ffi.MissingLibrary;
import org.splitpen.protocol.secret.Secrets;

/** Finds the EC private key in a file: SEC1 or PKCS#8, PEM or DER, encrypted or not. */
public final class PrivateKeyFile {
  private final Object origin;
  private final Supplier<List<String>> passphrases;
  private final Secrets secrets;

  private PrivateKeyFile(Object origin, Supplier<List<String>> passphrases, Secrets secrets) {
    this.origin = origin;
    this.passphrases = passphrases;
    this.secrets = secrets;
  }

  /**
   * The caller wipes {@code content} and the result.
   *
   * @param passphrases those to try; it is asked once, and only if the key is encrypted
   */
  public static SecretScalar parse(
      byte[] content, Object origin, Supplier<List<String>> passphrases) {
    try (var secrets = new Secrets()) {
      return new PrivateKeyFile(origin, passphrases, secrets).keyIn(content);
    } catch (Refusal refusal) {
      throw refusal.about(origin);
    } catch (Problem | MissingLibrary explained) {
      throw explained;
    } catch (RuntimeException _) {
      // Bouncy Castle meets a field of the wrong type with many kinds of exception.
      throw Refusal.unknownForm().about(origin);
    }
  }

  private SecretScalar keyIn(byte[] content) throws Refusal {
    if (content.length == 0) {
      throw new Refusal("it is empty", "give the file with the private key");
    }
    CharBuffer text = asText(content);
    List<PemBlock> blocks = PemBlock.in(text);
    if (!blocks.isEmpty()) {
      return keyIn(theKeyAmong(blocks));
    }
    Optional<Refusal> foreign = ForeignForms.of(text);
    if (foreign.isPresent()) {
      throw foreign.get();
    }
    return keyIn(Structure.in(content, secrets));
  }

  /** UTF-16, which PowerShell writes, is ASCII with a zero beside each letter. */
  private CharBuffer asText(byte[] content) {
    var text = CharBuffer.allocate(content.length);
    secrets.own(() -> Arrays.fill(text.array(), '\0'));
    for (byte letter : content) {
      if (letter != 0) {
        text.put((char) Byte.toUnsignedInt(letter));
      }
    }
    return text.flip();
  }

  private static PemBlock theKeyAmong(List<PemBlock> blocks) throws Refusal {
    var keys = blocks.stream().filter(block -> block.label().contains("PRIVATE KEY")).toList();
    if (keys.size() > 1) {
      throw Refusal.severalKeys();
    }
    if (keys.isEmpty()) {
      var labels = blocks.stream().map(PemBlock::label).distinct().limit(4);
      throw Refusal.noPrivateKey(labels.collect(Collectors.joining(", ", "a block ", "")));
    }
    return keys.getFirst();
  }

  private SecretScalar keyIn(PemBlock block) throws Refusal {
    // Nobody should have to type a passphrase only to hear this.
    switch (block.label()) {
      case "RSA PRIVATE KEY" -> throw Refusal.algorithm("RSA");
      case "DSA PRIVATE KEY" -> throw Refusal.algorithm("DSA");
      case "OPENSSH PRIVATE KEY" -> throw ForeignForms.openSsh(block, secrets);
      case "PGP PRIVATE KEY BLOCK" ->
          throw new Refusal("it is an OpenPGP key", "give an EC key in SEC1 or PKCS#8");
      default -> {}
    }
    Optional<String> cipher = block.cipher();
    byte[] content = block.content(secrets);
    return keyIn(
        cipher.isPresent()
            ? opened(Encryption.traditional(cipher.get(), content))
            : Structure.in(content, secrets));
  }

  private SecretScalar keyIn(Structure structure) throws Refusal {
    return switch (structure.kind()) {
      case SEC1 -> EcKey.ofSec1(structure, secrets);
      case PKCS8 -> EcKey.ofPkcs8(structure, secrets);
      case ENCRYPTED -> keyIn(opened(Encryption.ofPkcs8(structure)));
      case RSA -> throw Refusal.algorithm("RSA");
      case DSA -> throw Refusal.algorithm("DSA");
      case PUBLIC_KEY -> throw Refusal.noPrivateKey("a public key");
      case CERTIFICATE -> throw Refusal.noPrivateKey("a certificate or a request for one");
      case PKCS12 -> throw ForeignForms.pkcs12();
      case PARAMETERS -> throw Refusal.unknownForm();
    };
  }

  private Structure opened(Encryption encryption) throws Refusal {
    for (String passphrase : passphrases.get()) {
      Optional<Structure> key = encryption.open(passphrase).flatMap(this::plainKeyIn);
      if (key.isPresent()) {
        return key.get();
      }
    }
    throw new Problem(
        ProblemType.WRONG_PASSPHRASE,
        "the passphrase does not open " + origin,
        "try again; if it is the right one, the file is damaged");
  }

  /** One wrong passphrase in 256 leaves noise with good padding. */
  private Optional<Structure> plainKeyIn(byte[] plaintext) {
    try {
      return Optional.of(Structure.in(secrets.own(plaintext), secrets))
          .filter(it -> it.kind() == Structure.Kind.SEC1 || it.kind() == Structure.Kind.PKCS8);
    } catch (Refusal _) {
      return Optional.empty();
    }
  }
}
