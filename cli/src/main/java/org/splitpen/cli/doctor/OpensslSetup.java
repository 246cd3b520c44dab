package org.splitpen.cli.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.cli.keys.KeyForms;
import org.splitpen.cli.setup.OpensslConfiguration;
import org.splitpen.cli.shell.Host;
import org.splitpen.cli.shell.Probe;
import tools.jackson.databind.JsonNode;

/**
 * The provider and the module, as the user's OPENSSL_CONF has them.
 *
 * @param temporary the user has no configuration, and {@code file} is one that setup would write
 */
record OpensslSetup(Probe probe, Path file, boolean temporary) implements AutoCloseable {
  static final String REWRITE =
      "run splitpen setup openssl KEY, or setup for your tool, and use the OPENSSL_CONF that it gives";

  /** A configuration's {@code pkcs11-module-token-pin}: a PIN, or {@code file:} and a path. */
  record PinSetting(String value, Path configuration) {
    @Override
    public String toString() {
      return "PinSetting[hidden]";
    }
  }

  static OpensslSetup of(Host host, Probe probe) {
    // The launcher moves the variable aside.
    var named = host.variable("SPLITPEN_OPENSSL_CONF");
    if (named.isPresent()) {
      return new OpensslSetup(probe, Path.of(named.get()), false);
    }
    Path folder = host.temporaryFolder();
    try {
      Path file = Files.createTempFile(folder, "splitpen-doctor", ".cnf");
      var pin = Optional.of(Path.of("/dev/stdin"));
      Files.writeString(file, OpensslConfiguration.text(probe.installation(), pin));
      return new OpensslSetup(probe, file, true);
    } catch (IOException e) {
      throw Problem.badFile("write in", folder, e);
    }
  }

  /** Returns the PIN that OpenSSL would use. */
  Optional<PinSetting> examine(Chart chart) {
    chart.at(Step.PROVIDER);
    requireReadable();
    String next = temporary ? "install OpenSSL 3 and pkcs11-provider" : REWRITE;
    JsonNode found = ask("", next, "provider", file.toString());
    String loads =
        "OpenSSL %s loads %s"
            .formatted(found.path("openssl").asString(""), found.path("provider").asString(""));
    if (temporary) {
      chart.warn(
          loads + ", but OPENSSL_CONF is not set, so OpenSSL's tools will not use it",
          "for those, " + REWRITE + "; ssh and Java need none");
    } else {
      chart.pass(loads + ", by " + file);
    }
    chart.at(Step.MODULE);
    var modules = new LinkedHashSet<>(List.of(found.path("module").asString("")));
    probe.host().variable("SPLITPEN_MODULE").ifPresent(modules::add);
    modules.forEach(this::requireOurs);
    chart.pass(String.join(" and ", modules) + ", with the token " + KeyForms.TOKEN);
    return Optional.ofNullable(found.path("pin").stringValue(null))
        .filter(_ -> !temporary)
        .map(value -> new PinSetting(value, file));
  }

  JsonNode ask(String input, String next, String... question) {
    return probe.ask(file, input, next, question);
  }

  private void requireReadable() {
    try {
      SafeFiles.read(file, 1 << 20);
    } catch (Problem problem) {
      throw new Problem(
          problem.type(), "OPENSSL_CONF is set, but splitpen " + problem.detail(), REWRITE);
    }
  }

  private void requireOurs(String module) {
    String ours = probe.installation().module().toString();
    String next =
        module.equals(ours) || module.equals(probe.installation().moduleForOpenssl().toString())
            ? "install Splitpen again, with make install"
            : "name %s in pkcs11-module-path, SPLITPEN_MODULE and PKCS11_PROVIDER_MODULE, wherever set, or run splitpen setup again"
                .formatted(ours);
    if (!ask("", next, "module", module).path("token").asString("").equals(KeyForms.TOKEN)) {
      throw new Problem(ProblemType.BAD_SETUP, module + " is not Splitpen's module", next);
    }
  }

  @Override
  public void close() {
    try {
      if (temporary) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw Problem.badFile("delete", file, e);
    }
  }
}
