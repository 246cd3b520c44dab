package org.splitpen.store.setup;

import java.security.PublicKey;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.Enrolled;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.profile.Profile;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.clients.Client;
import org.splitpen.store.folder.PartyFolder;

/** The administrator whose profile lies in the party's folder. */
final class Administrator {
  private static final String NAME = "admin";

  private Administrator() {}

  /** Enrols one in the same transaction as {@code first}, and writes its profile. */
  static void enrol(Store store, PartyFolder folder, @Nullable String pin, Consumer<Tables> first) {
    var key = ClientKey.generate();
    String pinHash = pin == null ? null : store.pins().hash(pin);
    String name = store.read(Administrator::freeName);
    Enrolled enrolled = store.welcome(name, Role.ADMIN, pin != null, key.publicKey());
    store.change(tables -> {
      first.accept(tables);
      tables.clients().enrol(key.publicKey(), name, Role.ADMIN, pinHash, null);
      tables.audit().append(Event.of(Event.PARTY, "client.enrol").detail(name + " as admin"));
    });
    Profile.of(enrolled, key, store.config().address()).write(folder.adminProfile());
  }

  /** Writes this profile again for the party's new identity, if it is still an administrator's. */
  static void carry(Profile old, Store store, PartyFolder folder) {
    PublicKey known = old.key().publicKey();
    store
        .read(tables -> tables.clients().find(Fingerprint.of(known)))
        .filter(it -> it.role() == Role.ADMIN && it.isEnrolled(Instant.now()))
        .map(it -> store.welcome(it.name(), it.role(), it.pinHash() != null, known))
        .ifPresent(enrolled ->
            Profile.of(enrolled, old.key(), store.config().address()).write(folder.adminProfile()));
  }

  static void revokeAll(Tables tables) {
    for (Client client : tables.clients().all()) {
      if (client.role() == Role.ADMIN && client.revoked() == null) {
        tables.clients().revoke(client.id());
        tables.audit().append(Event.of(Event.PARTY, "client.revoke").detail(client.name()));
      }
    }
  }

  // Other administrators are about to be revoked, but a signer may have taken the name.
  private static String freeName(Tables tables) {
    return Stream.iterate(1, n -> n + 1)
        .map(n -> n == 1 ? NAME : NAME + "-" + n)
        .filter(name -> tables.clients().named(name).filter(c -> c.role() != Role.ADMIN).isEmpty())
        .findFirst()
        .orElseThrow();
  }
}
