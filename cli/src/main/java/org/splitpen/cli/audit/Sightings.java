package org.splitpen.cli.audit;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.identity.Identity;

/** The records that name one of a file's digests, and what may have been missed. */
final class Sightings {
  private static final int MOST = 10_000;

  /**
   * One request to sign the file, as one party recorded it.
   *
   * @param signed the party allowed it, and did not then record that it failed
   * @param matched the hash, or the signature in a JAR, whose digest the record has
   */
  record Sighting(
      Instant time,
      String party,
      @Nullable String key,
      @Nullable String client,
      boolean signed,
      String matched,
      AuditRecord record) {}

  private record Seen(Identity party, Digest digest, AuditRecord record) {
    String presignature() {
      return party.fingerprint() + " " + record.bid() + " " + record.i();
    }
  }

  private final List<Digest> digests;
  private final @Nullable String key;
  private final Map<String, Seen> allowed = new LinkedHashMap<>();
  private final Map<String, Seen> others = new LinkedHashMap<>();
  private final Set<String> caveats = new LinkedHashSet<>();

  Sightings(List<Digest> digests, @Nullable String key) {
    this.digests = digests;
    this.key = key;
  }

  void offer(Identity party, AuditRecord record) {
    String recorded = record.digest();
    if (recorded == null
        || !(record.action().equals(AuditRecord.SIGN) || isSigned(record))
        || (key != null && !key.equals(record.keyName()) && !key.equals(record.key()))) {
      return;
    }
    // Counted apart, so that a flood of refusals cannot crowd a signature out.
    Map<String, Seen> byHash = isSigned(record) ? allowed : others;
    for (Digest digest : digests) {
      if (digest.is(recorded) && byHash.size() < MOST) {
        byHash.put(record.hash(), new Seen(party, digest, record));
      } else if (digest.is(recorded)) {
        caveat(
            "only %d records were looked at; splitpen audit list --digest %s has all"
                .formatted(MOST, recorded));
      }
    }
  }

  private static boolean isSigned(AuditRecord record) {
    return record.allowsSignature() || record.action().equals(AuditRecord.CARD_SIGNED);
  }

  void caveat(String text) {
    caveats.add(text);
  }

  List<String> caveats() {
    return List.copyOf(caveats);
  }

  /** An attempt that was allowed and then failed appears once, as the failure. */
  List<Sighting> all() {
    Set<String> failed =
        others.values().stream()
            .filter(it -> isCoordinator(it.party))
            .map(Seen::presignature)
            .collect(toSet());
    return Stream.concat(allowed.values().stream(), others.values().stream())
        .filter(it -> !it.record.allowsSignature() || !failed.contains(it.presignature()))
        .map(it ->
            new Sighting(
                it.record.time(),
                it.party.name(),
                it.record.keyName(),
                it.record.client(),
                isSigned(it.record),
                it.digest.of(),
                it.record))
        .sorted(Comparator.comparing(Sighting::time))
        .toList();
  }

  // At a cosigner, a refusal under the same presignature is a replay, and undoes nothing.
  private static boolean isCoordinator(Identity party) {
    return party.kind().equals(PartyRole.COORDINATOR.toString());
  }
}
