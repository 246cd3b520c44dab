package org.splitpen.cli.config;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.splitpen.api.Json;
import org.splitpen.api.Role;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.config.ConfigItem;
import org.splitpen.api.config.ConfigOrder;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Words;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.plan.Member;
import org.splitpen.cli.shell.HeardWords;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code splitpen config apply}. */
@Command(
    name = "apply",
    description = {
      "Enrol the clients, set the policies and pin the committees of a party that this one replaces.",
      "It asks for the words of the file's signer and of each committee; --yes skips that, and the audit log says so. It only adds, all at once, and can be repeated."
    },
    footer = "  splitpen config apply coordinator.config.json")
final class ApplyCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "What splitpen config export wrote.")
  Path path = Path.of("");

  private final Invocation call;

  ApplyCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    ConfigFile file = ConfigFile.decode(SafeFiles.read(path, ConfigFile.LARGEST_BYTES), path);
    byte[] content = file.encode();
    try (var party = call.connect()) {
      List<ConfigItem> planned = party.reviewConfig(content);
      introduce(file, planned);
      var heard = HeardWords.unlessYes(call);
      heard.require(
          Words.of(file.signer().fingerprint()),
          "the file's signer",
          "Type the words of the party that signed it, from your own records: ");
      var pins =
          planned.stream()
              .filter(ConfigItem::pins)
              .filter(item -> agrees(heard, file, item))
              .map(ConfigItem::id)
              .toList();
      report(
          party.applyConfig(new ConfigOrder(Fingerprint.of(content), pins, !heard.areSkipped())));
    }
  }

  private void introduce(ConfigFile file, List<ConfigItem> planned) {
    call.note(
        "The file says that the %s \"%s\" signed it at %s. A client revoked there since then is still in it."
            .formatted(file.signer().kind(), file.signer().name(), file.exported()));
    call.note(
        "A stolen party can sign a new one. If it may be stolen, compare this hash with the one that config export printed: "
            + Fingerprint.of(file.encode()));
    var enrolled =
        planned.stream()
            .filter(ApplyCommand::enrols)
            .map(ConfigItem::name)
            .collect(Collectors.toSet());
    call.note("Clients to enrol: " + enrolled.size());
    var table = new Table();
    for (ConfigFile.ClientEntry client : file.clients()) {
      if (enrolled.contains(client.name())) {
        table.row(
            client.name(),
            client.role(),
            client.role() == Role.ADMIN
                ? "MAY DO EVERYTHING HERE"
                : client.grants().stream()
                    .map(ClientView.Grant::keyName)
                    .collect(Collectors.joining(", ")));
      }
    }
    table.drain().lines().forEach(line -> call.note("  " + line));
    for (ConfigItem item : planned) {
      if (item.outcome() == ConfigItem.Outcome.ADDED && item.kind() == ConfigItem.Kind.TRUST) {
        call.note("To trust: %s, with the key %s".formatted(item.name(), item.id()));
      } else if (item.outcome() == ConfigItem.Outcome.ADDED
          && item.kind() == ConfigItem.Kind.POLICY) {
        call.note("To set for %s: %s".formatted(item.name(), item.note()));
      }
    }
  }

  private boolean agrees(HeardWords heard, ConfigFile file, ConfigItem item) {
    String what = "the %s \"%s\"".formatted(item.kind(), item.name());

    var entry =
        file.committees().stream()
            .filter(it -> it.name().equals(item.name()))
            .findFirst()
            .orElseThrow();
    Committee committee = Committee.decode(Json.pretty(entry.document()), what);
    call.note(
        "Committee %s, epoch %d: any %d of %s could bring %s back."
            .formatted(
                item.name(),
                committee.epoch(),
                committee.threshold(),
                committee.members().stream().map(Member::name).collect(Collectors.joining(", ")),
                entry.own() ? "this party's shares" : "the other party's shares"));
    return heard.offer(
        committee.words(), what, "Type the words of %s as a custodian reads them".formatted(what));
  }

  private void report(List<ConfigItem> items) {
    var table = new Table().row("KIND", "NAME", "OUTCOME", "NOTE");
    items.forEach(item -> table.row(item.kind(), item.name(), item.outcome(), item.note()));
    call.report(items, table.drain());
    if (items.stream().anyMatch(ApplyCommand::enrols)) {
      call.note(
          "Give each client's owner this party's identity.json and its words. They run: splitpen rejoin URL IDENTITY");
    }
  }

  private static boolean enrols(ConfigItem item) {
    return item.kind() == ConfigItem.Kind.CLIENT && item.outcome() == ConfigItem.Outcome.ADDED;
  }
}
