package org.splitpen.e2e.faults;

import static org.assertj.core.api.Assertions.fail;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.ceremony.sheet.Sheet;
import org.splitpen.ceremony.sheet.SheetText;
import org.splitpen.e2e.faults.Keys.Key;
import org.splitpen.e2e.product.Scratch;
import org.splitpen.e2e.product.Shell;

/** "If both are lost" of docs/runbooks/restore.md, from nothing but a kit and sheets. */
final class Recovery implements AutoCloseable {
  private final Installation anew = new Installation();
  private final Scratch scratch;
  private final LocalCommittee committee;
  private final Breaches breaches;

  Recovery(Scratch scratch, LocalCommittee committee, Breaches breaches) {
    this.scratch = scratch;
    this.committee = committee;
    this.breaches = breaches;
  }

  /** Each key must sign through the module again, under the public key that was first reported. */
  void restore(Path kit, List<Key> keys, Duration patience) {
    anew.init(scratch, new Layout(1, 1));
    Runnable ceremonies = () -> Waiting.forAll(anew.parties(), party -> hold(party, kit));
    if (!breaches.unlessSoon(Promise.RESTORABLE, Duration.ZERO, ceremonies)) {
      return;
    }
    anew.serveAndPair(committee.committee());
    Waiting.forAll(anew.parties(), party -> party.machine.ok("splitpen key enable --all"));
    var signatures = new Signatures(breaches);
    try (var module = new ModuleClient(scratch.shell(), anew.coordinator().profile(), breaches)) {
      for (Key key : keys) {
        Runnable signs =
            () -> {
              if (!signatures.ask(key, module)) {
                fail("%s does not sign after the restore", key.name());
              }
            };
        if (!breaches.unlessSoon(Promise.RESTORABLE, patience, signs)) {
          return;
        }
      }
    }
  }

  private void hold(Party party, Path kit) {
    Shell machine = party.machine;
    machine.ok(
        """
        umask 077; echo 'a passphrase for a rehearsal' > passphrase
        splitpen ceremony plan restore restore --kit "$1" --holder $2 --to "$3" > plan
        """,
        kit,
        party.role,
        party.identity());
    String next =
        "splitpen ceremony next restore --passphrase-file passphrase --words \"$(sed -n 's/^words  *//p' plan)\" --dir $1";
    machine.ok(next, party.folder());
    for (int index = 1; index <= committee.committee().threshold(); index++) {
      try (Sheet sheet = Sheet.of(committee.committee(), index, committee.shares(index))) {
        SafeFiles.writePrivate(machine.file("sheet"), SheetText.of(committee.committee(), sheet));
      }
      machine.ok(
          "splitpen custodian init $1 --dir $1 --passphrase-file passphrase; %s --sheet sheet"
              .formatted(next),
          "custodian-" + index);
    }
    machine.ok(next, party.folder());
  }

  @Override
  public void close() {
    anew.close();
  }
}
