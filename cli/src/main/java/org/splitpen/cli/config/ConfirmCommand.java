package org.splitpen.cli.config;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.splitpen.api.Json;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyView;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;

/** {@code splitpen config confirm}. */
@Command(
    name = "confirm",
    description = {
      "Look through what a party trusts after init --from-backup, and let it work again.",
      "First revoke, disable and set again whatever had changed since the backup."
    },
    footer = "  splitpen config confirm")
final class ConfirmCommand implements Runnable {
  private final Invocation call;

  ConfirmCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    try (var party = call.connect()) {
      Instant backup = party.status().suspended();
      if (backup == null) {
        call.done(Map.of("confirmed", false), "The party is not suspended; nothing was changed.");
        return;
      }
      call.note("All this is as it was at %s, unless you have changed it here:".formatted(backup));
      describe(party.exportConfig(), party.keys()).lines().forEach(line -> call.note("  " + line));
      call.confirm("this lets all these clients, peers and keys work again");
      party.call("POST", "/v1/config/confirm", null);
      call.done(Map.of("confirmed", true), "The party works again.");
    }
  }

  private static String describe(ConfigFile file, List<KeyView> keys) {
    var table = new Table();
    for (ConfigFile.ClientEntry client : file.clients()) {
      // By its key, since a client that was replaced since the backup has the same name.
      table.row(client.role(), client.name(), Fingerprint.of(client.key()) + rightsOf(client));
    }
    file.trusted().forEach(it -> table.row("trusted", it.name(), it.identity().fingerprint()));
    file.peers().forEach(it -> table.row("peer", it.name(), it.identity().fingerprint()));
    file.committees().forEach(it -> table.row("committee", it.name(), describe(it)));
    keys.forEach(it -> table.row("key", it.name(), stateOf(it)));
    file.policies()
        .forEach(it -> table.row("policy", it.keyName(), String.join("; ", it.rules().lines())));
    return table.drain();
  }

  private static String describe(ConfigFile.CommitteeEntry entry) {
    Committee committee = Committee.decode(Json.pretty(entry.document()), entry.name());
    return "epoch %d, with the words %s%s"
        .formatted(
            committee.epoch(), committee.words(), entry.own() ? "" : "; for peers' shares only");
  }

  private static String rightsOf(ConfigFile.ClientEntry client) {
    var rights = new StringBuilder(client.hasPin() ? ", with a PIN" : "");
    if (client.until() != null) {
      rights.append(", until ").append(client.until());
    }
    for (ClientView.Grant grant : client.grants()) {
      rights
          .append("; ")
          .append(grant.keyName())
          .append(grant.certs() ? " and its certificates" : "");
    }
    return rights.toString();
  }

  private static String stateOf(KeyView key) {
    if (key.deleteAt() != null) {
      return "TO BE DELETED, unless you enable it";
    }
    return key.enabled() ? "enabled" : "disabled";
  }
}
