package org.splitpen.api.auditfiles;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Identity;

/** {@code audit verify}. A log that is not whole, or does not belong, is a {@link Problem}. */
public final class Verifier {
  private Verifier() {}

  /** {@code scratch} is a folder for temporary files. */
  public static Verdict verify(List<Log> logs, Path scratch) {
    requireAcquainted(logs);
    byte[] salt = new byte[16];
    new SecureRandom().nextBytes(salt);
    var places = new HashMap<String, Integer>();
    logs.forEach(log -> places.put(log.identity().fingerprint(), places.size()));
    long bytes = logs.stream().flatMap(it -> it.files().stream()).mapToLong(AuditFile::size).sum();
    try (var all = new Piles(scratch, bytes);
        var alone = new Piles(scratch, bytes)) {
      List<Survey.Result> surveys =
          IntStream.range(0, logs.size())
              .parallel()
              .mapToObj(own -> new Survey(logs, places, own, all, salt).run())
              .toList();
      return new Comparison(surveys).of(all, alone);
    }
  }

  /** The logs are those of exactly these parties. */
  public static void requireOf(List<Identity> parties, List<Log> logs) {
    for (Log log : logs) {
      if (parties.stream().noneMatch(log.identity()::isSamePartyAs)) {
        throw new Problem(
            ProblemType.BAD_AUDIT_LOG,
            "%s is signed by %s, which is not an identity that was given"
                .formatted(log.files().getFirst().name(), describe(log.identity())),
            "give --identity once for each party; if you did, the log is another installation's");
      }
    }
    for (Identity party : parties) {
      if (logs.stream().map(Log::identity).noneMatch(party::isSamePartyAs)) {
        throw new Problem(
            ProblemType.BAD_AUDIT_LOG,
            "none of the files is the log of " + describe(party),
            "give its export too, or leave its --identity out");
      }
    }
  }

  /** Two cosigners need not know each other, so long as the logs hang together. */
  private static void requireAcquainted(List<Log> logs) {
    var reached = new ArrayList<>(List.of(logs.getFirst()));
    for (int i = 0; i < reached.size(); i++) {
      Log known = reached.get(i);
      for (Log log : logs) {
        if (!reached.contains(log) && log.names(known) && known.names(log)) {
          reached.add(log);
        }
      }
    }
    for (Log log : logs) {
      if (!reached.contains(log)) {
        throw new Problem(
            ProblemType.BAD_AUDIT_LOG,
            "the logs of %s and %s do not name each other"
                .formatted(describe(logs.getFirst().identity()), describe(log.identity())),
            "%s may be from another installation; give only the logs of parties that were paired"
                .formatted(log.files().getFirst().name()));
      }
    }
  }

  private static String describe(Identity party) {
    return "%s (%.16s)".formatted(party.name(), party.fingerprint());
  }
}
