package org.splitpen.cli.peers;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.enrolment.Invitation;
import org.splitpen.api.identity.Words;
import org.splitpen.api.peers.Pairing;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.enrolment.InvitationArgument;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code splitpen pair}. */
@Command(
    name = "pair",
    description = {
      "Pair this coordinator with the cosigner that made an invitation.",
      "The cosigner's administrator makes it with: splitpen invite NAME --role coordinator"
    },
    footer = "  splitpen pair INVITATION")
public final class PairCommand implements Runnable {
  @Mixin final InvitationArgument argument = new InvitationArgument();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What to call the cosigner here. Default: its own name.")
  @Nullable String name;

  @Option(
      names = "--replace",
      description = "After a restore: it takes the place of the lost cosigner, in all of its keys.")
  boolean replace;

  @Option(names = "--if-missing", description = "Succeed if that cosigner is already paired.")
  boolean ifMissing;

  private final Invocation call;

  public PairCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    Invitation invitation = argument.parse();
    try (var party = new PartyClient(call.profiles().readFor(PartyRole.COORDINATOR, "pair"))) {
      for (PeerView peer : ifMissing ? party.peers() : List.<PeerView>of()) {
        if (peer.fingerprint().equals(invitation.fingerprint())) {
          call.done(peer, peer.name() + " is already paired; nothing was changed.");
          return;
        }
      }
      PeerView peer = party.pair(new Pairing(invitation.text(), name, replace));
      call.done(
          peer,
          "Paired with %s at %s"
              .formatted(
                  Profile.describe(peer.role(), peer.name()),
                  peer.replicas() == null
                      ? peer.url()
                      : peer.replicas().stream()
                          .map(PeerView.Replica::url)
                          .collect(Collectors.joining(", "))));
      call.note("Its words are: " + Words.of(peer.fingerprint()));
      call.note(
          "Before you make a key, have its administrator read you theirs from: splitpen identity show");
    }
  }
}
