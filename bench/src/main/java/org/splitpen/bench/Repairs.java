package org.splitpen.bench;

import static java.util.Objects.requireNonNull;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.repair.CommitmentScheme;
import org.splitpen.recovery.repair.Repair;
import org.splitpen.recovery.sharing.Outgoing;

/** Tables III and IV of Choi et al.: a repair's steps, by everyone in turn, in one thread. */
final class Repairs {
  private static final List<Integer> HELPERS = List.of(2, 3, 4, 7, 10, 13);
  private static final List<CommitmentScheme> SCHEMES =
      List.of(CommitmentScheme.FELDMAN, CommitmentScheme.PEDERSEN, CommitmentScheme.HASH);
  private static final Duration WARM_UP = Duration.ofSeconds(1);
  private static final Duration MEASURED = Duration.ofMillis(500);
  private static final int LOST = 1;
  private static final int TARGET_HELPERS = 13;
  private static final int TARGET_MS = 20;

  private final SecureRandom random = new SecureRandom();
  private final List<Integer> helpers;
  private final Custodians custodians;

  private Repairs(Curve curve, int count) throws RecoveryFault {
    helpers = IntStream.rangeClosed(LOST + 1, LOST + count).boxed().toList();
    custodians = Custodians.of(curve, count, count + 1, random);
  }

  static void report(List<Curve> curves, Targets targets) throws RecoveryFault {
    Report.line("%nA repair, in ms: steps 1 + 3 + 4 = total. The paper's t is helpers - 1.%n");
    Report.line("| curve     | helpers | %-34s | %-34s | %-34s |", "feldman", "pedersen", "hash");
    Report.line("|-----------|--------:|%s", ("-".repeat(35) + ":|").repeat(SCHEMES.size()));
    for (Curve curve : curves) {
      for (CommitmentScheme scheme : SCHEMES) {
        new Repairs(curve, 4).time(scheme, WARM_UP);
      }
      for (int count : HELPERS) {
        var repairs = new Repairs(curve, count);
        var cells = new StringBuilder();
        for (CommitmentScheme scheme : SCHEMES) {
          Stopwatch watch = repairs.time(scheme, MEASURED);
          double total = watch.millis("1") + watch.millis("3") + watch.millis("4");
          cells.append(
              String.format(
                  Locale.ROOT,
                  " %7.2f + %7.2f + %4.2f = %7.2f |",
                  watch.millis("1"),
                  watch.millis("3"),
                  watch.millis("4"),
                  total));
          if (curve == Curve.SECP256K1 && count == TARGET_HELPERS && !scheme.hides()) {
            targets.atMost("a feldman repair by 13 helpers on secp256k1", total, TARGET_MS, "ms");
          }
        }
        Report.line("| %-9s | %7d |%s", curve.id(), count, cells);
      }
    }
  }

  private Stopwatch time(CommitmentScheme scheme, Duration duration) throws RecoveryFault {
    return Stopwatch.time(duration, watch -> repair(scheme, watch));
  }

  /** Each person starts each step from the plan, as a program that was started again would. */
  private void repair(CommitmentScheme scheme, Stopwatch watch) throws RecoveryFault {
    byte[] plan = Transcript.nonce(random);
    Supplier<Repair> start = () -> new Repair(plan, scheme, custodians.key(), helpers, LOST);
    var seeds = new HashMap<Integer, byte[]>();
    var masks = new HashMap<Integer, Outgoing>();
    for (int i : helpers) {
      byte[] seed = Transcript.nonce(random);
      seeds.put(i, seed);
      masks.put(i, start.get().commit(i, seed));
    }
    Map<Integer, byte[]> commitments = published(masks);
    watch.lap("1");

    var pieces = new HashMap<Integer, Outgoing>();
    for (int i : helpers) {
      byte[] seed = requireNonNull(seeds.get(i));
      pieces.put(
          i, start.get().combine(i, seed, custodians.share(i), commitments, inbox(masks, i)));
    }
    watch.lap("3");

    start.get().finish(commitments, published(pieces), inbox(pieces, LOST)).close();
    watch.lap("4");
  }

  private static Map<Integer, byte[]> published(Map<Integer, Outgoing> sent) {
    var published = new HashMap<Integer, byte[]>();
    sent.forEach((author, outgoing) -> published.put(author, outgoing.published()));
    return published;
  }

  private static Map<Integer, byte[]> inbox(Map<Integer, Outgoing> sent, int receiver) {
    var inbox = new HashMap<Integer, byte[]>();
    sent.forEach((sender, outgoing) -> {
      if (sender != receiver) {
        inbox.put(sender, outgoing.secretFor(receiver));
      }
    });
    return inbox;
  }
}
