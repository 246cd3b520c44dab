package org.splitpen.cli.doctor;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.client.PartyClient;
import org.splitpen.cli.setup.OpensslConfiguration;
import org.splitpen.cli.shell.Installation;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Probe;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code splitpen doctor}. */
@Command(
    name = "doctor",
    description = {
      "Follow the path of a signature, stop at the first fault, and say how to mend it.",
      "The steps are profile, permissions, provider, module, network, clock, PIN, grant, cosigner and HSM. Then it signs a test message through OpenSSL. Run it in the environment of the tool that fails. It sends at most one wrong PIN."
    },
    footer = {"  splitpen doctor", "  splitpen doctor --user www-data --key web"})
public final class DoctorCommand implements Runnable {
  @Option(
      names = "--user",
      paramLabel = "NAME",
      description =
          "Also sign as an nginx worker does: after a fork, as this user, with no environment. Needs root.")
  @Nullable String user;

  @Option(names = "--no-sign", description = "Check all that can be checked without a signature.")
  boolean noSign;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The key to try. Default: the client's first enabled key.")
  @Nullable String keyName;

  @Option(
      names = "--pin-file",
      paramLabel = "F",
      description =
          "Holds the client's PIN, if OpenSSL's configuration has none. Default: SPLITPEN_PIN, then the terminal.")
  @Nullable Path pinFile;

  private final Invocation call;

  public DoctorCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    if (keyName != null) {
      Names.checked("the key's name", keyName);
    }
    var chart = new Chart(call);
    try {
      examine(chart);
    } catch (Problem fault) {
      chart.endWith(fault);
      throw fault;
    }
    chart.end();
  }

  private void examine(Chart chart) {
    var client = Client.examine(chart, call, user);
    var probe = new Probe(Installation.ofThisProcess(), call.host(), client.file());
    try (var openssl = OpensslSetup.of(call.host(), probe);
        var party = new PartyClient(client.profile())) {
      var settings = openssl.examine(chart);
      var parties = Parties.reach(chart, party);
      parties.examineClock();
      String pin =
          new PinCheck(chart, call.host(), client.profile(), party).examine(settings, pinFile);
      var key = parties.examineGrant(keyName);
      boolean needsApproval = parties.examineHolders(key);
      if (key.isEmpty()) {
        chart.at(Step.SIGNATURE).skip("there is no key to sign with");
        return;
      }
      if (openssl.temporary() && !OpensslConfiguration.fitsAFile(pin)) {
        chart
            .at(Step.SIGNATURE)
            .skip("the trial is through OpenSSL, which would cut a PIN this long");
        return;
      }
      boolean hasCard = key.get().card() != null;
      if ((needsApproval || hasCard) && !noSign) {
        call.note(
            "The key signs only with %s, so doctor does not ask it to."
                .formatted(hasCard ? "its card" : "approval"));
      }
      var trial = new Trial(chart, openssl, key.get(), pin, !noSign && !needsApproval && !hasCard);
      trial.inThisProcess();
      if (user != null) {
        trial.inWorker(user);
      }
    }
  }
}
