package org.splitpen.e2e.faults;

import static java.util.stream.Collectors.groupingBy;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.splitpen.api.Json;
import org.splitpen.e2e.faults.Signatures.Released;
import org.splitpen.e2e.product.Result;
import org.splitpen.e2e.product.Shell;
import tools.jackson.databind.JsonNode;

/** Sets the released signatures against both parties' records. */
record RecordCheck(Installation installation, Backups backups, Keys keys, Breaches breaches) {
  void compare(List<Released> released) {
    List<Spend> asked = backups.spendsOf(installation.coordinator());
    List<Spend> consented = backups.spendsOf(installation.cosigner());
    requireOnce("the coordinator spent the presignature", asked, Spend::presignature);
    requireOnce("the cosigner spent the presignature", consented, Spend::presignature);
    requireOnce("the cosigner used the nonce", consented, Spend::nonce);
    requireOnce("a signature has the r", released, Released::r);

    Map<String, List<Spend>> askedFor = asked.stream().collect(groupingBy(Spend::digest));
    Map<String, List<Spend>> consentedTo = consented.stream().collect(groupingBy(Spend::digest));
    for (Released signature : released) {
      // A digest that was asked for again has several records. Its r says which was released.
      List<String> presignatures =
          consentedTo.getOrDefault(signature.digest(), List.of()).stream()
              .filter(it -> it.key().equals(signature.key()) && signature.r().equals(it.r()))
              .map(Spend::presignature)
              .toList();
      if (presignatures.isEmpty()) {
        breach("the cosigner has no record of", signature);
      } else if (askedFor.getOrDefault(signature.digest(), List.of()).stream()
          .noneMatch(it ->
              it.key().equals(signature.key()) && presignatures.contains(it.presignature()))) {
        breach("the coordinator has no record of", signature);
      }
      if (signature.key().equals(keys.stopped().id())) {
        breach("the cosigner had disabled the key of", signature);
      }
    }
  }

  /**
   * What an auditor would see. It cannot be asked to pass: docs/audit.md lists the faults that
   * leave a signature one-sided, and {@link #compare} knows which were released.
   *
   * @return how many it found of each kind
   */
  Map<String, Long> audit(Shell auditor) {
    Waiting.forAll(
        installation.parties(),
        it ->
            it.machine.ok("splitpen audit export --out \"$1\"", auditor.file(it.role + ".jsonl")));
    Result result = auditor.run("splitpen audit verify coordinator.jsonl cosigner.jsonl --json");
    var counts = new TreeMap<String, Long>();
    if (result.out().isBlank()) {
      breaches.add(Promise.CONSENT_AND_RECORD, result.err().strip());
      return counts;
    }
    for (JsonNode found : Json.MAPPER.readTree(result.out()).get("findings")) {
      String kind = found.get("kind").asString();
      counts.put(kind, found.get("count").asLong());
      if (found.get("fails").asBoolean() && !kind.equals("one-sided")) {
        breaches.add(
            kind.endsWith("-twice") ? Promise.NONCE_ONCE : Promise.CONSENT_AND_RECORD,
            "audit verify says %s: %s".formatted(kind, found.at("/earliest/0/text").asString()));
      }
    }
    return counts;
  }

  private void breach(String how, Released signature) {
    breaches.add(Promise.CONSENT_AND_RECORD, how + " the signature on " + signature.digest());
  }

  private <T> void requireOnce(String what, List<T> all, Function<T, ?> part) {
    var seen = new HashSet<Object>();
    all.stream()
        .map(part)
        .filter(it -> !seen.add(it))
        .forEach(it -> breaches.add(Promise.NONCE_ONCE, "%s %s twice".formatted(what, it)));
  }
}
