package org.splitpen.cli.keys;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.client.Patience;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Refresh;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen key refresh}. */
@Command(
    name = "refresh",
    description = {
      "Give a key new shares, so that a copy of an old one is worthless.",
      "Its public key stays, and signing goes on. Kits from before are stale afterwards."
    },
    footer = "  splitpen key refresh web")
final class RefreshCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "KEY", description = "The key's name.")
  @Nullable String name;

  @Option(names = "--all", description = "Every key of this party.")
  boolean all;

  @Option(
      names = "--committee",
      paramLabel = "NAME",
      description = "Move its backups to this committee.")
  @Nullable String committee;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      converter = ProtocolName.class,
      description =
          "xue-ot, to move a lindell17 key there for good. With --all, other keys keep theirs.")
  @Nullable String protocol;

  private final Invocation call;

  RefreshCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    Keys.requireOneOrAll(name, all);
    try (var party =
        new PartyClient(call.profiles().readFor(PartyRole.COORDINATOR, "key refresh"))) {
      List<KeyView> keys = Keys.oneOrAll(party, name);
      confirmThoseWithoutCommittee(party, keys);
      var refreshed = new ArrayList<KeyView>();
      String occasion = Call.newRequestId();
      // A name that suits no key goes to the coordinator, which says why.
      boolean suitsSome = keys.stream().anyMatch(this::suits);
      for (KeyView key : keys) {
        var order = new Refresh(committee, suitsSome && !suits(key) ? null : protocol, occasion);
        refreshed.add(
            Patience.awaitingMaterial(() -> party.refresh(key.id(), order), Keys.progress(call)));
        call.note(
            "The key %s is at epoch %d%s%s."
                .formatted(
                    key.name(),
                    refreshed.getLast().epoch(),
                    key.protocol().equals(refreshed.getLast().protocol())
                        ? ""
                        : ", and has moved to " + refreshed.getLast().protocol(),
                    all ? " (%d of %d)".formatted(refreshed.size(), keys.size()) : ""));
      }
      call.report(all ? refreshed : refreshed.getFirst(), "");
      if (refreshed.stream().anyMatch(KeyView::backedUp)) {
        call.note(
            "Kits from before are stale now. Unless kit-dir is set, run: splitpen kit export --out KIT");
      }
    }
  }

  private boolean suits(KeyView key) {
    return key.protocol().equals(protocol)
        || (key.standing() != null && Objects.equals(key.standing().successor(), protocol));
  }

  private void confirmThoseWithoutCommittee(PartyClient party, List<KeyView> keys) {
    Set<String> served =
        party.committees().stream()
            .filter(CommitteeView::own)
            .flatMap(it -> it.curves().stream())
            .collect(Collectors.toSet());
    List<String> bare =
        keys.stream()
            .filter(key -> !key.backedUp() && !served.contains(key.curve()))
            .map(KeyView::name)
            .toList();
    if (!bare.isEmpty() && committee == null) {
      call.confirm(
          "%s no committee, so after a refresh a party that goes back to an older copy of its HSM has lost its share for good"
              .formatted(
                  bare.size() == 1
                      ? "the key %s has".formatted(bare.getFirst())
                      : bare.size() + " keys have"));
    }
  }
}
