package org.splitpen.cli.signing;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.splitpen.cli.shell.Choices;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.OutFile;
import org.splitpen.cli.shell.PinSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen sign}. */
@Command(
    name = "sign",
    description = {
      "Sign a file. Only its digest leaves this machine.",
      "The signature is DER, as openssl dgst -sha256 -verify reads it."
    },
    footer = "  splitpen sign release app.tar.gz --out app.tar.gz.sig")
public final class SignCommand implements Runnable {
  record Receipt(String key, String hash, String digest, String der) {}

  public static final List<String> HASHES =
      List.of("SHA-256", "SHA-384", "SHA-512", "SHA-224", "SHA3-256", "SHA3-384", "SHA3-512");

  @Parameters(index = "0", paramLabel = "KEY", description = "The key's name.")
  String name = "";

  @Parameters(index = "1", paramLabel = "FILE", description = "What to sign; - is stdin.")
  Path message = OutFile.STANDARD_STREAM;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "SIG",
      description = "Where the signature goes; - is stdout.")
  Path out = OutFile.STANDARD_STREAM;

  @Option(
      names = "--hash",
      paramLabel = "NAME",
      description =
          "SHA-256 (the default), SHA-224, SHA-384, SHA-512, SHA3-256, SHA3-384 or SHA3-512.")
  String hash = "SHA-256";

  @Mixin final PinSource pin = new PinSource();

  private final Invocation call;

  public SignCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    String algorithm = hashNamed(hash);
    var file = new MessageFile(call, message);
    OutFile destination = file.destination(out);
    try (var key = new RemoteKey(call, "sign", name, pin)) {
      byte[] digest = file.digest(algorithm);
      byte[] der = key.sign(digest);
      destination.write(der);
      call.report(
          new Receipt(
              name, algorithm, HexFormat.of().formatHex(digest), HexFormat.of().formatHex(der)),
          "");
    }
  }

  public static String hashNamed(String typed) {
    return Choices.pick("hash", typed, HASHES, it -> List.of(it.replace("SHA-", "SHA2-")));
  }
}
