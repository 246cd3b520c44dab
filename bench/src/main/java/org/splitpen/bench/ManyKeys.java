package org.splitpen.bench;

import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;
import static org.splitpen.bench.Report.line;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Two pairs of parties, one with 10 keys and one with 10,000. They run in turn, so that neither
 * pays for the other's work in the background, and each signs with 10 of its keys.
 */
final class ManyKeys {
  private static final int FEW = 10;
  private static final int MANY = 10_000;
  private static final int TURNS = 3;
  private static final int WARM_UP = 6000;
  private static final int SIGNATURES = 4000;
  private static final int TARGET_SECONDS = 10;
  private static final int TARGET_MEGABYTES = 512;

  /** Of the slower or the larger party. */
  private record Turn(
      double startSeconds, double megabytes, double medianMicros, double meanMicros) {}

  /** {@code ids} are those of the keys that sign. */
  private record Site(int keys, DevPair pair, List<String> ids, List<Turn> turns) {
    double most(ToDoubleFunction<Turn> figure) {
      return turns.stream().mapToDouble(figure).max().orElseThrow();
    }

    Turn middle() {
      return turns.stream()
          .sorted(Comparator.comparingDouble(Turn::medianMicros))
          .toList()
          .get(TURNS / 2);
    }
  }

  private ManyKeys() {}

  static void report(Path build, Targets targets) throws IOException {
    try (var small = DevPair.up(build);
        var large = DevPair.kept(build, "many-keys")) {
      Site few = fill(small, FEW);
      Site many = fill(large, MANY);
      for (int turn = 0; turn < TURNS; turn++) {
        few.turns.add(run(few));
        many.turns.add(run(many));
      }
      line("%n|   keys | start, s | resident, MB | median, us | mean, us |");
      line("|-------:|---------:|-------------:|-----------:|---------:|");
      for (Site site : List.of(few, many)) {
        for (Turn it : site.turns) {
          line(
              "| %6d | %8.1f | %12.0f | %10.0f | %8.0f |",
              site.keys, it.startSeconds, it.megabytes, it.medianMicros, it.meanMicros);
        }
      }
      targets.atMost("10,000 keys: a start", many.most(Turn::startSeconds), TARGET_SECONDS, "s");
      targets.atMost("10,000 keys: the peak", many.most(Turn::megabytes), TARGET_MEGABYTES, "MB");
      targets.atMost(
          "10,000 keys: a signature, against the slowest turn with 10",
          many.middle().medianMicros,
          few.most(Turn::medianMicros),
          "us");
    }
  }

  private static Site fill(DevPair pair, int keys) throws IOException {
    var ids = new ArrayList<String>();
    try (var coordinator = pair.connect(COORDINATOR)) {
      coordinator.keys().forEach(key -> ids.add(key.id()));
      System.err.printf("bench: making %d keys%n", keys - ids.size());
      while (ids.size() < keys) {
        ids.add(PolicyCost.create(coordinator, "key-" + ids.size()).id());
      }
    }
    pair.dev("down");
    var signing = IntStream.range(0, FEW).mapToObj(i -> ids.get(i * keys / FEW)).toList();
    return new Site(keys, pair, signing, new ArrayList<>());
  }

  private static Turn run(Site site) throws IOException {
    double start =
        Math.max(site.pair.secondsToStart(COSIGNER), site.pair.secondsToStart(COORDINATOR));
    String pin = site.pair.pin();
    var random = new Random(1);
    byte[] digest = new byte[32];
    long[] nanos = new long[SIGNATURES];
    try (var coordinator = site.pair.connect(COORDINATOR)) {
      if (coordinator.keys().size() != site.keys) {
        throw new IllegalStateException("the coordinator has lost keys");
      }
      for (int i = -WARM_UP; i < SIGNATURES; i++) {
        random.nextBytes(digest);
        long began = System.nanoTime();
        coordinator.sign(site.ids.get(random.nextInt(FEW)), digest, pin);
        nanos[Math.max(i, 0)] = System.nanoTime() - began;
      }
    }
    double mean = Arrays.stream(nanos).average().orElseThrow();
    var turn = new Turn(start, site.pair.megabytes("VmHWM"), median(nanos) / 1e3, mean / 1e3);
    site.pair.dev("down");
    return turn;
  }

  private static long median(long[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
