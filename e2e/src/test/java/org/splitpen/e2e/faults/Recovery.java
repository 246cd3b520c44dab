package org.splitpen.e2e.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.ceremony.sheet.Sheet;
import org.splitpen.ceremony.sheet.SheetText;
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
  void restore(Path kit, List<Keys.Key> keys) {
    Shell laptops = scratch.shell();
    laptops.ok("umask 077; echo 'a passphrase for a rehearsal' > passphrase");
    List<Integer> custodians =
        IntStream.rangeClosed(1, committee.committee().threshold()).boxed().toList();
    Waiting.forAll(custodians, index -> equip(laptops, index));
    anew.init(scratch, new Layout(1, 1));
    Runnable ceremonies =
        () -> Waiting.forAll(anew.parties(), party -> hold(party, kit, laptops, custodians));
    if (!breaches.unlessSoon(Promise.RESTORABLE, Duration.ZERO, ceremonies)) {
      return;
    }
    anew.serveAndPair(committee.committee(), true);
    var signatures = new Signatures(breaches);
    try (var module = new ModuleClient(scratch.shell(), anew.coordinator().profile(), breaches)) {
      for (Keys.Key key : keys) {
        if (anew.parties().stream().anyMatch(it -> it.admin().keyNamed(key.name()).isEmpty())) {
          breaches.add(Promise.RESTORABLE, key.name() + " was not restored");
        } else if (!breaches.unlessSoon(
            Promise.RESTORABLE, Waiting.PATIENCE, () -> requireSigns(key, module, signatures))) {
          return;
        }
      }
    }
  }

  private void requireSigns(Keys.Key key, ModuleClient module, Signatures signatures) {
    anew.parties().forEach(party -> party.admin().setEnabled(key.id(), true));
    if (!signatures.ask(key, module)) {
      fail("%s does not sign after the restore", key.name());
    }
  }

  /** A custodian with a new folder and an old sheet. */
  private void equip(Shell laptops, int index) {
    try (Sheet sheet = Sheet.of(committee.committee(), index, committee.shares(index))) {
      SafeFiles.writePrivate(
          laptops.file(index + ".sheet"), SheetText.of(committee.committee(), sheet));
    }
    laptops.ok("splitpen custodian init c$1 --dir c$1 --passphrase-file passphrase", index);
  }

  private static void hold(Party party, Path kit, Shell laptops, List<Integer> custodians) {
    party
        .machine
        .with("LAPTOPS", laptops.folder())
        .with("CUSTODIANS", custodians.stream().map(String::valueOf).collect(joining(" ")))
        .ok(
            """
            cp -a "$LAPTOPS"/* .
            words=$(splitpen ceremony plan restore restore --kit "$1" --holder $2 --to $3/identity.json |
              sed -n 's/^words  *//p')
            next=(splitpen ceremony next restore --passphrase-file passphrase --words "$words")
            "${next[@]}" --dir $3
            for i in $CUSTODIANS; do "${next[@]}" --dir c$i --sheet $i.sheet; done
            "${next[@]}" --dir $3
            """,
            kit,
            party.role,
            party.folder());
  }

  @Override
  public void close() {
    anew.close();
  }
}
