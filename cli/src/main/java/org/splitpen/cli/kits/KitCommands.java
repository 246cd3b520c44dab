package org.splitpen.cli.kits;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.kits.KitContents;
import org.splitpen.api.kits.KitList;
import org.splitpen.api.kits.KitReceipt;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.kit.KitKey;
import org.splitpen.ceremony.kit.KitWriter;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Meter;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen kit}. */
@Command(
    name = "kit",
    description = "The folder from which custodians can restore a lost party.",
    footer = "  splitpen kit export --out kit")
public final class KitCommands {
  /** What a kit holds. */
  record Summary(
      String kit,
      String exporter,
      String fingerprint,
      Instant exported,
      List<String> committees,
      List<Held> keys) {}

  record Held(
      String id,
      String name,
      String curve,
      int epoch,
      List<String> holders,
      List<String> committees) {}

  record Exported(String kit, List<String> keys, List<String> leftOut) {}

  private final Invocation call;

  public KitCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = {
        "Write a kit with every holder's backup of every key, or bring one up to date.",
        "Keep it away from both parties, where enough custodians together cannot read it."
      },
      footer = "  splitpen kit export --out /mnt/stick/kit")
  void export(
      @Option(
              names = "--out",
              required = true,
              paramLabel = "KIT",
              description = "The kit's folder.")
          Path out) {
    try (var party = call.connect()) {
      KitContents contents = party.kit();
      List<KitList.Entry> keys = contents.list().keys();
      if (contents.committees().isEmpty() && keys.isEmpty()) {
        throw new Problem(
            ProblemType.UNKNOWN_COMMITTEE,
            "no committee has been added here, so there is nothing to put in a kit",
            "run splitpen committee add at both parties");
      }
      var meter = new Meter(call, "keys written", keys.size());
      new KitWriter(out, contents)
          .export(entry -> {
            meter.tick();
            return party.kitKey(entry.id());
          });
      keys.stream()
          .gather(Gatherers.windowFixed(KitReceipt.MOST_KEYS))
          .map(KitReceipt::new)
          .forEach(party::confirmKit);
      call.done(
          new Exported(
              out.toString(), keys.stream().map(KitList.Entry::name).toList(), contents.leftOut()),
          "The kit in %s holds %s. Export it again after each new key or refresh, or set kit-dir."
              .formatted(out, count(keys.size())));
      noteBare(keys);
      if (!contents.leftOut().isEmpty()) {
        call.note(
            "NOT in it, for want of a backup or of its committee (see splitpen status): "
                + String.join(", ", contents.leftOut()));
      }
    }
  }

  @Command(
      description =
          "Check that a kit is whole, and that every backup in it opens to its share. It needs no party and no secret.",
      footer = "  splitpen kit verify /mnt/stick/kit")
  void verify(@Parameters(paramLabel = "KIT", description = "The kit's folder.") Path folder) {
    Kit kit = Kit.open(folder);
    var meter = new Meter(call, "keys checked", kit.entries().size());
    var keys = new ArrayList<Held>();
    var table = new Table().row("KEY", "CURVE", "EPOCH", "HOLDERS", "COMMITTEE");
    for (KitList.Entry entry : kit.entries()) {
      KitKey key = kit.key(entry);
      key.verifyProofs();
      var held =
          new Held(
              entry.id(),
              key.name(),
              key.commit().key().curve().id(),
              key.run().epoch(),
              key.identities().stream().map(Identity::name).toList(),
              key.labels().stream()
                  .map(label -> kit.committeeOf(label).name())
                  .distinct()
                  .toList());
      keys.add(held);
      table.row(
          held.name,
          held.curve,
          held.epoch,
          String.join(", ", held.holders),
          String.join(", ", held.committees));
      meter.tick();
    }
    Identity exporter = kit.exporter();
    call.report(
        new Summary(
            folder.toString(),
            exporter.name(),
            exporter.fingerprint(),
            kit.exported(),
            kit.committees().stream().map(Committee::name).toList(),
            keys),
        table.drain());
    call.note(
        "The kit is whole: %s, and every backup's proof holds.".formatted(count(keys.size())));
    noteBare(kit.entries());
    call.note(
        "It was exported at %s by %s, whose words are: %s"
            .formatted(kit.exported(), exporter.name(), Words.of(exporter.fingerprint())));
    call.note("Only the parties can say whether it is still current: see splitpen status.");
  }

  private void noteBare(List<KitList.Entry> keys) {
    var bare = keys.stream().filter(KitList.Entry::lacksBackups).map(KitList.Entry::name).toList();
    if (!bare.isEmpty()) {
      call.note(
          "WITHOUT a backup, so two holders can repair a third but no custodian can help: "
              + String.join(", ", bare));
    }
  }

  private static String count(int keys) {
    return keys + (keys == 1 ? " key" : " keys");
  }
}
