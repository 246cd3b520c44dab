package org.splitpen.e2e.parties;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.Json;
import org.splitpen.api.auditfiles.Verdict;

/** What {@code audit verify} says of a pair's fresh exports, which must pass. */
final class Verdicts {
  private Verdicts() {}

  static Verdict of(LocalPair pair, Path dir) {
    var command = new ArrayList<Object>(List.of("audit", "verify", "--json"));
    for (LocalParty party : List.of(pair.coordinator(), pair.cosigner())) {
      Path file = dir.resolve(party.role + ".jsonl");
      Desk.of(party).run("audit", "export", "--out", file).succeeds();
      command.addAll(List.of(file, "--identity", party.folder.identityFile()));
    }
    return Json.MAPPER.readValue(
        Desk.of(pair.cosigner()).run(command.toArray()).succeeds(), Verdict.class);
  }

  static Stream<String> digests(Verdict verdict, Verdict.Kind kind) {
    return verdict.findings().stream()
        .filter(it -> it.kind() == kind)
        .flatMap(it -> it.earliest().stream())
        .map(it -> it.records().getFirst().digest());
  }
}
