package org.splitpen.cli.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Pem;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.OutFile;
import org.splitpen.cli.shell.PinSource;
import org.splitpen.protocol.blind.Blind;
import org.splitpen.protocol.blind.BlindSignature;
import org.splitpen.protocol.curve.Point;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen blind}. */
@Command(
    name = "blind",
    description = "Have a file signed that neither party sees, and verify such a signature.",
    footer = "  splitpen blind request ballots vote.txt --out vote.sig")
public final class BlindCommands {
  private static final String HASH = "SHA-256";
  private static final int MOST_BYTES = 64 << 10;

  private final Invocation call;

  public BlindCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = {
        "Get a blind signature. Neither the file nor its digest leaves this machine.",
        "It is no ECDSA signature: only splitpen blind verify reads it."
      },
      footer = "  splitpen blind request ballots vote.txt --out vote.sig")
  void request(
      @Parameters(paramLabel = "KEY", description = "A key that was made with --protocol blind.")
          String name,
      @Parameters(paramLabel = "FILE", description = "What to sign; - is stdin.") Path message,
      @Option(
              names = "--out",
              required = true,
              paramLabel = "SIG",
              description = "Where the signature goes; - is stdout.")
          Path out,
      @Option(
              names = "--public-key",
              paramLabel = "F",
              description =
                  "The key as everyone knows it. Without this, a coordinator could mark you with a key of your own.")
          @Nullable Path published,
      @Mixin PinSource pin) {
    var file = new MessageFile(call, message);
    OutFile destination = file.destination(out);
    try (var key = new RemoteKey(call, "blind request", name, pin)) {
      if (published != null && !readKey(published).toString().equals(key.view().publicKey())) {
        throw new Problem(
            ProblemType.PEER_FAULT,
            "the coordinator's key %s is not the one in %s".formatted(name, published),
            "check both names; if they are right, treat the coordinator as dishonest");
      }
      byte[] signature = key.signBlindly(file.digest(HASH)).encode();
      destination.write(signature);
      call.report(Map.of("key", name, "signature", HexFormat.of().formatHex(signature)), "");
    }
  }

  @Command(
      description = "Verify a blind signature. It needs no profile and no party.",
      footer = "  splitpen blind verify ballots.pub vote.txt vote.sig")
  void verify(
      @Parameters(paramLabel = "PUBLIC-KEY", description = "As splitpen key public prints it.")
          Path publicKey,
      @Parameters(paramLabel = "FILE", description = "What was signed; - is stdin.") Path message,
      @Parameters(paramLabel = "SIG", description = "The signature.") Path signatureFile) {
    Point key = readKey(publicKey);
    BlindSignature signature =
        BlindSignature.decode(key.curve(), SafeFiles.read(signatureFile, MOST_BYTES))
            .orElseThrow(() ->
                new Problem(
                    ProblemType.BAD_SIGNATURE,
                    "%s is no blind signature of format 1 on %s"
                        .formatted(signatureFile, key.curve().id()),
                    "give the file that splitpen blind request wrote; openssl verifies those of splitpen sign"));
    if (!signature.verifies(key, new MessageFile(call, message).digest(HASH))) {
      throw new Problem(
          ProblemType.BAD_SIGNATURE,
          "the signature is not of this file under this key",
          "check that all three files belong together");
    }
    call.report(Map.of("verified", true), "Verified OK\n");
  }

  private static Point readKey(Path file) {
    try {
      // The PEM reader wants its marker at the start of a line.
      String text =
          new String(SafeFiles.read(file, MOST_BYTES), UTF_8)
              .replace("\uFEFF", "")
              .lines()
              .map(String::strip)
              .collect(Collectors.joining("\n"));
      var info = SubjectPublicKeyInfo.getInstance(Pem.read("PUBLIC KEY", text));
      return new Blind()
          .curves().stream()
              .filter(it ->
                  ECNamedCurveTable.getOID(it.id()).equals(info.getAlgorithm().getParameters()))
              .flatMap(it -> Point.decode(it, info.getPublicKeyData().getBytes()).stream())
              .findFirst()
              .orElseThrow(IllegalArgumentException::new);
    } catch (IllegalArgumentException | IllegalStateException _) {
      throw new Problem(
          ProblemType.BAD_FILE,
          file + " is no PEM public key on P-256 or secp256k1",
          "make one with: splitpen key public KEY > KEY.pub");
    }
  }
}
