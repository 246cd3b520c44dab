package org.splitpen.bench;

import static org.splitpen.bench.Report.line;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.policy.PolicyClient;

/**
 * What a policy adds to a signature, as one client sees it. Four keys sign in a shuffled order, so
 * that all meet the same noise. Two have no policy, and show how small a difference means nothing.
 */
final class PolicyCost {
  private static final int WARM_UP = 2500;
  private static final int ROUNDS = 3000;
  private static final double TARGET_PERCENT = 5;
  private static final String WITHOUT_RATE =
      """
      hours: Mon-Sun 00:00-24:00 Europe/Prague
      expires: 2999-12-31
      """;

  private record Key(String title, String id, List<Long> nanos) {
    double median() {
      return nanos.stream().sorted().toList().get(nanos.size() / 2) / 1e3;
    }

    double mean() {
      return nanos.stream().mapToLong(it -> it).average().orElseThrow() / 1e3;
    }
  }

  private PolicyCost() {}

  static void report(Targets targets) throws IOException {
    System.err.println("bench: measuring a policy");
    List<Key> keys;
    try (var pair = DevPair.up(Report.BUILD);
        var coordinator = pair.connect(PartyRole.COORDINATOR);
        var cosigner = pair.connect(PartyRole.COSIGNER)) {
      keys =
          Stream.of("none", "none, again", "without a rate", "with a rate")
              .map(it -> new Key(it, create(coordinator, it).id(), new ArrayList<>()))
              .toList();
      set(coordinator, cosigner, keys.get(2), WITHOUT_RATE);
      set(coordinator, cosigner, keys.get(3), WITHOUT_RATE + "rate: 100000/day\n");
      measure(coordinator, pair.pin(), keys);
    }
    Key plain = keys.getFirst();
    line("%nOne client, %d P-256 signatures with each key, in turn.%n", ROUNDS);
    line("| policy          | median, us |   added | mean, us |   added |");
    line("|-----------------|-----------:|--------:|---------:|--------:|");
    for (Key key : keys) {
      line(
          "| %-15s | %10.0f | %+6.1f%% | %8.0f | %+6.1f%% |",
          key.title,
          key.median(),
          percent(key.median(), plain.median()),
          key.mean(),
          percent(key.mean(), plain.mean()));
    }
    double added = percent(keys.getLast().median(), plain.median());
    targets.atMost(
        "a policy without signed requests adds to the median", added, TARGET_PERCENT, "%");
  }

  /** At a cosigner, {@code clients} would mean signed requests. */
  private static void set(PartyClient coordinator, PartyClient cosigner, Key key, String rules) {
    new PolicyClient(coordinator).set(key.id, rules + "clients: [admin]\n");
    new PolicyClient(cosigner).set(key.id, rules);
  }

  static KeyView create(PartyClient coordinator, String name) {
    return coordinator.createKey(new NewKey(name, null, null, null, null));
  }

  private static void measure(PartyClient coordinator, String pin, List<Key> keys) {
    var random = new Random(1);
    var order = new ArrayList<>(keys);
    byte[] digest = new byte[32];
    for (int round = -WARM_UP; round < ROUNDS; round++) {
      Collections.shuffle(order, random);
      for (Key key : order) {
        random.nextBytes(digest);
        long start = System.nanoTime();
        coordinator.sign(key.id, digest, pin);
        if (round >= 0) {
          key.nanos.add(System.nanoTime() - start);
        }
      }
    }
  }

  private static double percent(double value, double base) {
    return 100 * (value / base - 1);
  }
}
