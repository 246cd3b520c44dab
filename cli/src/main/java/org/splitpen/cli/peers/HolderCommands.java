package org.splitpen.cli.peers;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.peers.NewHolder;
import org.splitpen.api.peers.PeerView;
import org.splitpen.cli.shell.HeardWords;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen holder}. */
@Command(
    name = "holder",
    description = "At a cosigner: the other cosigners that it may share a key with.",
    footer = "  splitpen holder add west.identity.json")
public final class HolderCommands {
  private final Invocation call;

  public HolderCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = {
        "Pin another cosigner, whose administrator reads you its words.",
        "Any two holders make a key, so be sure that the coordinator's people do not run it."
      },
      footer = "  splitpen holder add west.identity.json")
  void add(
      @Parameters(paramLabel = "IDENTITY", description = "The identity.json from its folder.")
          Path file,
      @Option(names = "--name", paramLabel = "NAME", description = "What to call it here.")
          @Nullable String name,
      @Option(
              names = "--replace",
              paramLabel = "NAME",
              description = "The lost cosigner whose place it takes in every key.")
          @Nullable String replace) {
    Identity identity = Identity.read(file);
    try (var party = new PartyClient(call.profiles().readFor(PartyRole.COSIGNER, "holder add"))) {
      var heard = HeardWords.unlessYes(call);
      heard.require(
          Words.of(identity.fingerprint()),
          "the cosigner " + identity.name(),
          "Type the words of %s as the administrator of %s reads them: "
              .formatted(identity.name(), replace == null ? "that machine" : replace));
      PeerView added = party.addHolder(new NewHolder(identity, name, replace, !heard.areSkipped()));
      call.done(
          added,
          "%s is pinned%s. Its administrator adds this cosigner in the same way."
              .formatted(added.name(), replace == null ? "" : " in the lost one's place"));
    }
  }

  @Command(
      description = "Unpin a cosigner. Keys shared with it still sign, but cannot be refreshed.",
      footer = "  splitpen holder remove west")
  void remove(@Parameters(paramLabel = "NAME", description = "As in peer list.") String name) {
    try (var party =
        new PartyClient(call.profiles().readFor(PartyRole.COSIGNER, "holder remove"))) {
      String fingerprint = PeerCommands.fingerprintOf(party, name);
      party.removeHolder(fingerprint);
      call.done(
          Map.of("name", name, "fingerprint", fingerprint),
          "%s is no longer pinned. Its shares stay good until their keys are refreshed."
              .formatted(name));
    }
  }
}
