package org.splitpen.cli.replicas;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.client.Urls;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.profile.Profile;
import org.splitpen.api.replicas.ReplicaView;
import org.splitpen.cli.shell.Destination;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code splitpen replica}. */
@Command(
    name = "replica",
    description = "See and use the processes that serve as this party.",
    footer = "  splitpen replica list")
public final class ReplicaCommands {
  record Seen(
      String url, String version, boolean ready, @Nullable String trouble, boolean inProfile) {}

  private final Invocation call;

  public ReplicaCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = "List the replicas, and whether each is ready for this client.",
      footer = "  splitpen replica list")
  void list() {
    Profile profile = call.profiles().read();
    List<Seen> all =
        replicasOf(profile).stream()
            .gather(Gatherers.mapConcurrent(Limits.REPLICAS, it -> visit(profile, it)))
            .toList();
    var table = new Table().row("URL", "VERSION", "STATE");
    all.forEach(it -> table.row(it.url, it.version, it.ready ? "ready" : "DOWN: " + it.trouble));
    call.report(all, table.drain());
    if (!all.stream().allMatch(Seen::inProfile)) {
      call.note("This profile does not list them all. To fail over, run: splitpen replica use");
    }
  }

  @Command(
      description =
          "Write the replicas' addresses into the profile, in place of those that it has.",
      footer = "  splitpen replica use")
  void use(
      @Parameters(
              arity = "0..*",
              paramLabel = "URL",
              description = "The first is preferred. Default: all that the party lists.")
          @Nullable List<String> given) {
    Path file = call.profiles().find();
    Profile old = Profile.read(file);
    Path target = Destination.behindLinks(file);
    Profile fresh =
        old.at(given != null ? given : replicasOf(old).stream().map(ReplicaView::url).toList());
    try (var trial = new PartyClient(fresh)) {
      trial.identity();
    }
    SafeFiles.rewritePrivate(target, Profile.FORMAT.encode(fresh));
    List<String> urls = fresh.party().urls();
    call.done(
        Map.of("profile", file.toString(), "urls", urls),
        "%s now uses %s".formatted(file, String.join(", ", urls)));
    call.note(
        "A running program follows at once if it can still read the profile. Reload one that cannot, such as nginx.");
  }

  @Command(
      description = {
        "Take a replica that is gone off the list.",
        "This revokes nothing: a machine that still has the HSM and the database can start again."
      },
      footer = "  splitpen replica forget https://a2.example.com:7443")
  void forget(@Parameters(paramLabel = "URL", description = "Its address.") String url) {
    String gone = Urls.checked(url).toString();
    try (var party = call.connect()) {
      party.forgetReplica(gone);
    }
    call.done(Map.of("url", gone), "The replica at %s is off the list.".formatted(gone));
  }

  private static List<ReplicaView> replicasOf(Profile profile) {
    try (var party = new PartyClient(profile)) {
      return party.replicas();
    }
  }

  private static Seen visit(Profile profile, ReplicaView replica) {
    String trouble = null;
    try (var party = new PartyClient(profile.at(List.of(replica.url())))) {
      party.requireReady();
    } catch (Problem problem) {
      trouble = problem.detail();
    }
    boolean listed = profile.party().urls().contains(replica.url());
    return new Seen(replica.url(), replica.version(), trouble == null, trouble, listed);
  }
}
