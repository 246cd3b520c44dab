package org.splitpen.e2e.parties;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.peers.Pairing;

/** A coordinator and two cosigners, which have pinned each other. */
record LocalTrio(LocalParty coordinator, LocalParty east, LocalParty west)
    implements AutoCloseable {
  static LocalTrio start(Path dir) throws IOException {
    var trio =
        new LocalTrio(
            named(PartyRole.COORDINATOR, "coordinator", dir).start(),
            named(PartyRole.COSIGNER, "east", dir).start(),
            named(PartyRole.COSIGNER, "west", dir).start());
    for (LocalParty cosigner : List.of(trio.east, trio.west)) {
      trio.coordinator.admin.pair(
          new Pairing(cosigner.invite("coordinator", Role.COORDINATOR, null), null, null));
    }
    pin(trio.east, trio.west);
    pin(trio.west, trio.east);
    return trio;
  }

  static LocalParty named(PartyRole role, String name, Path dir) throws IOException {
    return LocalParty.init(role, name, dir.resolve(name));
  }

  static void pin(LocalParty at, LocalParty other) {
    Desk.of(at).run("holder", "add", other.folder.identityFile(), "--yes").succeeds();
  }

  List<LocalParty> all() {
    return List.of(coordinator, east, west);
  }

  KeyView createKey(String name, String... cosigners) {
    return coordinator.admin.createKey(new NewKey(name, null, null, List.of(cosigners), null));
  }

  /** Signs, and returns the name of the cosigner whose log has that signature. */
  String signs(KeyView key) {
    new LocalPair(coordinator, east).assertSigns(key);
    var record = coordinator.signatures(key).getLast();
    for (LocalParty cosigner : List.of(east, west)) {
      if (cosigner.fingerprint().equals(record.peer())
          && cosigner.signatures(key).getLast().bid().equals(record.bid())) {
        return cosigner.store.identity().name();
      }
    }
    throw new AssertionError("no cosigner has the signature that the coordinator recorded");
  }

  @Override
  public void close() {
    try (west;
        east) {
      coordinator.close();
    }
  }
}
