package org.splitpen.cli.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code splitpen policy}. */
@Command(
    name = "policy",
    description = "Limit what a key signs. Each party has its own policy, and both must allow.",
    footer = "  splitpen policy set release policy.yaml")
public final class PolicyCommands {
  private static final String KEY = "The key's name.";

  private final Invocation call;

  public PolicyCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = "Print a key's policy at this party, as policy set reads it.",
      footer = "  splitpen policy show release")
  void show(@Parameters(paramLabel = "KEY", description = KEY) String name) {
    try (var party = call.connect()) {
      PolicyView rules = new PolicyClient(party).show(Keys.named(party, name).id());
      call.report(rules, text(rules));
    }
  }

  @Command(
      description = {
        "Replace a key's policy at this party, from the next signature on.",
        "Every rule is optional, so a file without any lifts them all:",
        "  rate: 100/min",
        "  clients: [build-1, build-2]",
        "  hours: Mon-Fri 08:00-18:00 Europe/Prague",
        "  expires: 2028-01-31",
        "  approvals: {need: 2, from: [ana, bo, cy]}"
      },
      footer = "  splitpen policy set release policy.yaml")
  void set(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Parameters(paramLabel = "FILE", description = "The policy, in YAML.") Path file) {
    String text = new String(SafeFiles.read(file, Limits.POLICY_BYTES), UTF_8);
    Profile profile = call.profiles().read();
    try (var party = new PartyClient(profile)) {
      PolicyView rules = new PolicyClient(party).set(Keys.named(party, name).id(), text);
      String where = Profile.describe(profile.party().role(), profile.party().name());
      call.note(
          rules.lines().isEmpty()
              ? "At %s, the key %s now has NO RULES.".formatted(where, name)
              : "At %s, the key %s now has these rules:".formatted(where, name));
      rules.lines().forEach(line -> call.note("  " + line));
      if (rules.expires() != null && rules.expires().isBefore(Instant.now())) {
        call.note("That time is past, so the key signs nothing.");
      }
      call.report(rules, "");
    } catch (Problem problem) {
      if (problem.type() != ProblemType.BAD_POLICY) {
        throw problem;
      }
      throw new Problem(
          problem.type(),
          file + ": " + problem.detail(),
          problem.next() + ". The old policy stays");
    }
  }

  private static String text(PolicyView rules) {
    List<String> lines = rules.lines();
    return lines.isEmpty() ? "# No rules at this party.\n" : String.join("\n", lines) + "\n";
  }
}
