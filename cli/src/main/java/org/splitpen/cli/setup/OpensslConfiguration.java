package org.splitpen.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.cli.shell.Installation;

/** The file for OPENSSL_CONF that loads pkcs11-provider, and through it our module. */
public final class OpensslConfiguration {
  // get_pin_file in pkcs11-provider 1.0 drops the rest, and each wrong PIN counts towards a lock.
  private static final int LONGEST_PIN = 31;

  private OpensslConfiguration() {}

  public static boolean fitsAFile(String pin) {
    return pin.getBytes(UTF_8).length <= LONGEST_PIN;
  }

  /** pkcs11-provider takes no empty PIN file, and a client without a PIN may give any. */
  public static String pinForAFile(String pin) {
    return pin.isEmpty() ? "none" : pin;
  }

  public static void requireFitsAFile(String pin) {
    if (!fitsAFile(pin)) {
      throw Problem.badRequest(
          "pkcs11-provider reads only the first %d bytes of a PIN's file, and this PIN is longer"
              .formatted(LONGEST_PIN),
          "have an administrator set a shorter one with splitpen client pin");
    }
  }

  /** Ends in the provider's section. Without a {@code pinFile}, OpenSSL asks for any PIN. */
  public static String text(Installation installation, Optional<Path> pinFile) {
    String provider =
        installation
            .opensslModules()
            .map(folder -> "module = " + escaped(folder.resolve("pkcs11.so")) + "\n")
            .orElse("");
    // The provider percent-decodes this path, and no other.
    String pin =
        pinFile
            .map(file ->
                "pkcs11-module-token-pin = file:" + escaped(file).replace("%", "%25") + "\n")
            .orElse("");
    return """
    openssl_conf = init

    [init]
    providers = providers

    [providers]
    default = builtin
    pkcs11 = splitpen

    [builtin]
    activate = 1

    [splitpen]
    %spkcs11-module-path = %s
    %spkcs11-module-load-behavior = early
    pkcs11-module-encode-provider-uri-to-pem = true
    activate = 1
    """
        .formatted(provider, escaped(installation.moduleForOpenssl()), pin);
  }

  // Bare, these would start a comment, a variable or a quotation in OpenSSL's syntax.
  private static String escaped(Path path) {
    return path.toString().replaceAll("[\\\\#$\"'`]", "\\\\$0").replace("\n", "\\n");
  }
}
