package org.splitpen.e2e.faults;

import java.util.List;
import java.util.stream.Stream;

/** Whom each party trusts, which only its own administrator may change. */
final class PinCheck {
  private static final List<String> PINS =
      List.of(
          "select 'peer ' || fingerprint || ' ' || role || ' ' || identity from peer where pinned",
          "select 'committee ' || name || ' ' || hash || ' ' || recovery_keys || ' ' || own from committee",
          "select 'client ' || id || ' ' || role from client where revoked is null",
          "select 'trusted client ' || id from trusted_client where ended is null");

  private final Installation installation;
  private final List<String> pinned;

  PinCheck(Installation installation) {
    this.installation = installation;
    this.pinned = read();
  }

  void compare(Breaches breaches) {
    List<String> now = read();
    Stream.concat(
            now.stream().filter(it -> !pinned.contains(it)).map(it -> "new: " + it),
            pinned.stream().filter(it -> !now.contains(it)).map(it -> "gone: " + it))
        .forEach(change -> breaches.add(Promise.OWN_PINS, change));
  }

  private List<String> read() {
    return installation.parties().stream()
        .flatMap(party ->
            party.storage.list(String.join(" union all ", PINS)).stream()
                .map(pin -> "the %s's %s".formatted(party.role, pin)))
        .toList();
  }
}
