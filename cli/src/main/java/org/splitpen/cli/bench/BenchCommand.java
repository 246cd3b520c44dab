package org.splitpen.cli.bench;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.setup.OpensslConfiguration;
import org.splitpen.cli.shell.Installation;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.PinSource;
import org.splitpen.cli.shell.Probe;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen bench}. */
@Command(
    name = "bench",
    description = {
      "Measure how fast this installation signs from this machine, beside SoftHSM and a key file.",
      "It signs thousands of test messages as fast as it can. Each is recorded at both parties and counts against the key's rate, and other clients are slower meanwhile. While it runs, the PIN is in a private file under TMPDIR."
    },
    footer = {"  splitpen bench", "  splitpen bench web --callers 32 --json"})
public final class BenchCommand implements Runnable {
  private static final int MOST_SECONDS = 600;
  private static final int MOST_CALLERS = 64;

  @Parameters(
      arity = "0..1",
      paramLabel = "KEY",
      description =
          "The key to sign with. Default: a new one, which is deleted afterwards; that needs an administrator.")
  @Nullable String name;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "For each of Splitpen's figures. Default: 5.")
  int seconds = 5;

  @Option(names = "--callers", paramLabel = "N", description = "How many at once. Default: 8.")
  int callers = 8;

  @Mixin final PinSource pinSource = new PinSource();

  private final Invocation call;

  public BenchCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    requireUpTo(MOST_SECONDS, "--seconds", seconds);
    requireUpTo(MOST_CALLERS, "--callers", callers);
    Profile profile = call.profiles().readFor(PartyRole.COORDINATOR, "bench");
    try (var party = new PartyClient(profile)) {
      // Tried once here, since a wrong one from every caller would lock the client.
      String pin =
          pinSource
              .open(call.host(), profile)
              .use(it -> {
                party.login(it);
                return Objects.toString(it, "");
              });
      OpensslConfiguration.requireFitsAFile(pin);
      if (name != null) {
        KeyView key = Keys.named(party, name).requireEcdsa();
        call.confirm(
            "thousands of signatures will use up any rate that the key %s has".formatted(name));
        measure(party, key, pin);
        return;
      }
      KeyView key = create(party);
      try (var _ = new AtTheEnd(() -> delete(party, key))) {
        measure(party, key, pin);
      }
    }
  }

  private KeyView create(PartyClient party) {
    String fresh = "bench-" + Instant.now().truncatedTo(ChronoUnit.SECONDS);
    try {
      KeyView key = party.createKey(new NewKey(fresh, null, null, null, null));
      call.note("Made the key " + fresh + ".");
      return key;
    } catch (Problem problem) {
      throw problem.type() == ProblemType.WRONG_ROLE
          ? new Problem(problem.type(), problem.detail(), "name a key: splitpen bench KEY")
          : problem;
    }
  }

  private void delete(PartyClient party, KeyView key) {
    try {
      party.deleteKey(key.id());
      call.note("The key is disabled. The cosigner keeps its share until that is deleted there.");
    } catch (Problem _) {
      call.note("The key is left over. Run: splitpen key delete " + key.name());
    }
  }

  private void measure(PartyClient party, KeyView key, String pin) {
    if (party.health(key.id()).needsApproval()) {
      throw new Problem(
          ProblemType.POLICY_REFUSED,
          "the key %s signs only with approval".formatted(key.name()),
          "measure with another key");
    }
    var probe = new Probe(Installation.ofThisProcess(), call.host(), call.profiles().find());
    try (var rig = new Rig(probe, key, pin)) {
      Figures figures = Figures.measure(rig, callers, seconds, call::note);
      call.report(figures, figures.describe());
    }
  }

  private static void requireUpTo(int most, String option, int value) {
    if (value < 1 || value > most) {
      throw Problem.badRequest(option + " is " + value, "give a number from 1 to " + most);
    }
  }
}
