package org.splitpen.cli.enrolment;

import java.net.URI;
import java.nio.file.Path;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.client.Urls;
import org.splitpen.api.enrolment.Rejoining;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.shell.Destination;
import org.splitpen.cli.shell.HeardWords;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code splitpen rejoin}. */
@Command(
    name = "rejoin",
    description = {
      "Point the profile at a party that was restored or moved.",
      "After a restore, its administrator must have run config apply. The client keeps its key, and the profile is rewritten only once the new one has worked. --yes stands for typing the party's words."
    },
    footer = "  splitpen rejoin https://splitpen.example.com:7443 identity.json")
public final class RejoinCommand implements Runnable {
  record Rejoined(String client, Role role, String party, String fingerprint, String profile) {}

  @Parameters(index = "0", paramLabel = "URL", description = "Where the new party is.")
  String address = "";

  @Parameters(
      index = "1",
      paramLabel = "IDENTITY",
      description = "The identity.json from the new party's folder.")
  Path identityFile = Path.of("");

  private final Invocation call;

  public RejoinCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    URI url = Urls.checked(address);
    Identity identity = Identity.read(identityFile);
    Path file = call.profiles().find();
    Profile old = Profile.read(file);
    if (!identity.kind().equals(old.party().role().toString())) {
      throw Problem.badRequest(
          "%s is the identity of a %s, and the profile is for a %s"
              .formatted(identityFile, identity.kind(), old.party().role()),
          "give the identity.json from the new %s's folder".formatted(old.party().role()));
    }
    Path target = Destination.behindLinks(file);
    String party = Profile.describe(old.party().role(), identity.name());
    String words = Words.of(identity.fingerprint());
    // The words are not shown: whoever sent a false identity would have them copied from the
    // screen.
    call.note(
        "%s will send its requests, and its PIN if it has one, to %s at %s."
            .formatted(old.client(), party, url));
    HeardWords.unlessYes(call)
        .require(
            words,
            party,
            "Call its administrator, and type the words that splitpen identity show gives them: ");

    ClientKey key = old.key();
    Profile fresh =
        Profile.of(Rejoining.of(key, identity.fingerprint()).send(url, identity), key, url);
    try (var trial = new PartyClient(fresh)) {
      trial.identity();
    }
    SafeFiles.rewritePrivate(target, Profile.FORMAT.encode(fresh));
    call.done(
        new Rejoined(
            fresh.client(), fresh.role(), identity.name(), identity.fingerprint(), file.toString()),
        "Rejoined %s as %s (%s). The profile is %s"
            .formatted(party, fresh.client(), fresh.role(), file));
    if (fresh.pinRequired()) {
      call.note(
          "This client has a PIN. After a restore, it is locked until the new party's administrator has run splitpen client pin.");
    }
    call.note(
        "A running program follows at once if it can still read the profile. Reload one that cannot, such as nginx.");
  }
}
