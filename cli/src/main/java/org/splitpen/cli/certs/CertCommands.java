package org.splitpen.cli.certs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.certs.CertificateView;
import org.splitpen.api.certs.Chain;
import org.splitpen.api.certs.NewChain;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.keys.KeyView;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.OutFile;
import org.splitpen.cli.shell.PinSource;
import org.splitpen.cli.signing.RemoteKey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen cert}. */
@Command(
    name = "cert",
    description = "Request, import and export a key's certificates.",
    footer = "  splitpen cert request web --subject CN=www.example.com")
public final class CertCommands {
  private static final String KEY = "The key's name.";
  private static final String OUT = "Write to this file instead of stdout.";

  private final Invocation call;

  public CertCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = "Print a certificate request (PKCS#10, PEM), signed with the key.",
      footer = "  splitpen cert request web --subject CN=example.com --san example.com")
  void request(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Option(
              names = "--subject",
              required = true,
              paramLabel = "DN",
              description = "As in CN=example.com,O=Example or /O=Example/CN=example.com.")
          String subject,
      @Option(
              names = "--san",
              paramLabel = "NAME",
              description =
                  "A host name, IP address, e-mail address or URI. DNS:, IP:, email: or URI: may go before it.")
          @Nullable List<String> sans,
      @Option(names = "--out", paramLabel = "F", description = OUT) @Nullable Path out,
      @Mixin PinSource pin) {
    var request =
        new Request(
            SubjectNames.subject(subject),
            SubjectNames.alternatives(requireNonNullElse(sans, List.of())));
    Consumer<String> deliver = deliveryTo(out);
    try (var key = new RemoteKey(call, "cert request", name, pin)) {
      deliver.accept(Pem.write("CERTIFICATE REQUEST", request.signedBy(key.view(), key::sign)));
    }
  }

  @Command(
      name = "import",
      description = {
        "Give a key its certificate and that one's issuers, in place of those it had.",
        "Stored issuers that fit the new certificate stay."
      },
      footer = "  splitpen cert import web fullchain.pem")
  void importChain(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Parameters(
              paramLabel = "FILE",
              arity = "1..*",
              description =
                  "PEM in any order, DER or PKCS#7; - is stdin. The chain may be in several files.")
          List<Path> files) {
    List<String> given =
        files.stream()
            .flatMap(file -> CertificateFile.parse(read(file), file).stream())
            .distinct()
            .toList();
    Chain.requireWithinLimits(given);
    try (var party = connect("cert import")) {
      KeyView key = party.putChain(Keys.named(party, name).id(), new NewChain(given, true));
      CertificateView certificate = requireNonNull(key.certificate());
      call.done(
          key,
          "The key %s has a chain of %d for %s, until %s."
              .formatted(
                  name, certificate.chain().size(), certificate.subject(), certificate.notAfter()));
      Warnings.about(certificate, Instant.now()).forEach(it -> call.note("warning: " + it));
    }
  }

  @Command(
      description = "Print a key's certificate and then its issuers, as PEM.",
      footer = "  splitpen cert export web > web.pem")
  void export(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Option(names = "--out", paramLabel = "F", description = OUT) @Nullable Path out) {
    Consumer<String> deliver = deliveryTo(out);
    try (var party = connect("cert export")) {
      CertificateView certificate = requireNonNull(Keys.named(party, name).certificate());
      if (certificate.placeholder()) {
        throw new Problem(
            ProblemType.NO_CERTIFICATE,
            "the key %s has no certificate, only a placeholder".formatted(name),
            "get one with splitpen cert request, and give it to splitpen cert import");
      }
      deliver.accept(pem(certificate));
    }
  }

  public static String pem(CertificateView certificate) {
    return certificate.chain().stream()
        .map(it -> Pem.write("CERTIFICATE", Base64.getDecoder().decode(it)))
        .collect(Collectors.joining());
  }

  private PartyClient connect(String command) {
    return new PartyClient(call.profiles().readFor(PartyRole.COORDINATOR, command));
  }

  private Consumer<String> deliveryTo(@Nullable Path out) {
    if (out == null) {
      return pem -> call.report(Map.of("pem", pem), pem);
    }
    OutFile file = OutFile.checked(call, out);
    return pem -> {
      file.write(pem.getBytes(UTF_8));
      call.report(Map.of("pem", pem), "");
    };
  }

  private byte[] read(Path file) {
    return SafeFiles.read(
        file.equals(OutFile.STANDARD_STREAM) ? Path.of("/dev/stdin") : file, Limits.REQUEST_BYTES);
  }
}
