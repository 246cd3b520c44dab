package org.splitpen.bench;

import static java.util.Objects.requireNonNull;
import static org.splitpen.bench.Report.line;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.splitpen.api.client.Call;
import org.splitpen.cli.bench.Ecdh;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.Step;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.proof.Transcript;

/**
 * All five protocols on equal terms: P-256, both parties in one process, every signature verified.
 */
final class OtherProtocols {
  private static final Curve CURVE = Curve.P256;
  private static final int COSIGNER = 2;
  private static final int FEW = 16;
  private static final int LEAST_TURNS = 4;
  private static final Duration EACH = Duration.ofSeconds(15);
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Milliseconds, bytes and round trips for one signature, or for a key or a link. */
  private record Cost(double millis, double bytes, double roundTrips) {
    Cost best(Cost other) {
      return other.millis < millis ? other : this;
    }
  }

  private record Row(String name, Cost primes, Cost key, Cost link, Cost offline, Cost online) {
    double millis() {
      return offline.millis + online.millis;
    }

    double bytes() {
      return offline.bytes + online.bytes;
    }
  }

  private OtherProtocols() {}

  static void report(Targets targets) throws ProtocolFailure {
    double before = Ecdh.micros(3);
    var rows = new LinkedHashMap<String, Row>();
    for (String name : List.of("xue-ot", "dkls", "xue-paillier", "xue-cl", "lindell17")) {
      Report.progress("the protocol " + name);
      rows.put(name, measure(Protocols.named(name).orElseThrow()));
    }
    double e = Math.min(before, Ecdh.micros(3));
    print(rows.values(), e);

    Function<String, Row> row = name -> requireNonNull(rows.get(name));
    targets.atMost("dkls, a whole signature", 1000 * row.apply("dkls").millis() / e, 60, "E");
    targets.atMost("its messages", row.apply("dkls").bytes(), 130_000, "bytes");
    inMillis(targets, row.apply("lindell17"), 60, 2000);
    inMillis(targets, row.apply("xue-paillier"), 500, 10_000);
    inMillis(targets, row.apply("xue-cl"), 1386, 4000);
    for (String name : List.of("xue-paillier", "xue-cl")) {
      double ratio = row.apply(name).online.millis / row.apply("xue-ot").online.millis;
      targets.atMost(name + " online, of xue-ot's time (30% is noise)", 100 * ratio, 130, "%");
    }
  }

  private static void inMillis(Targets targets, Row row, int millis, int bytes) {
    targets.atMost(row.name + ", a whole signature", row.millis(), millis, "ms");
    targets.atMost("its messages", row.bytes(), bytes, "bytes");
  }

  private static void print(Collection<Row> rows, double e) {
    line("%nE = %.1f us. P-256. Round trips are a batch's and then a signature's.%n", e);
    line(
        "| protocol     | offline, ms | online, ms |  bytes | of them online | round trips | primes, s | key, ms | its material, bytes | link, ms |");
    line(
        "|--------------|------------:|-----------:|-------:|---------------:|------------:|----------:|--------:|--------------------:|---------:|");
    for (Row row : rows) {
      line(
          "| %-12s | %11.2f | %10.2f | %6.0f | %14.0f | %7.0f + %.0f | %9.1f | %7.0f | %19.0f | %8.0f |",
          row.name,
          row.offline.millis,
          row.online.millis,
          row.bytes(),
          row.online.bytes,
          row.offline.roundTrips,
          row.online.roundTrips,
          row.primes.millis / 1000,
          row.key.millis,
          row.key.bytes,
          row.link.millis);
    }
  }

  private static Row measure(Protocol protocol) throws ProtocolFailure {
    long began = System.nanoTime();
    List<byte[]> ofCoordinator = parts(protocol, true);
    List<byte[]> ofCosigner = parts(protocol, false);
    var primes = new Cost(since(began), 0, 0);
    var holders = LocalHolders.of(CURVE, protocol.name(), 2, RANDOM);
    var never = new Cost(Double.MAX_VALUE, 0, 0);
    var best = new Row(protocol.name(), primes, never, never, never, never);
    Call call = Call.within(EACH);
    for (int turn = 0; turn < LEAST_TURNS || !call.isOver(); turn++) {
      began = System.nanoTime();
      try (LocalKey key = holders.generate(RANDOM)) {
        long materialBytes = key.makeMaterial(COSIGNER, ofCoordinator, ofCosigner, RANDOM);
        best = turn(key, new Cost(since(began), (double) materialBytes, 0), best);
      }
    }
    return best;
  }

  /** A new link, its presigning and its signing. Each figure keeps the fastest so far. */
  private static Row turn(LocalKey key, Cost making, Row best) throws ProtocolFailure {
    int batch = Math.min(Parties.BATCH, key.protocol().batchSizes().most());
    int count = Math.max(batch, FEW);
    long began = System.nanoTime();
    try (var link = LocalLink.open(key.protocol(), key, COSIGNER, RANDOM)) {
      var opening = new Cost(since(began), 0, 0);
      var pool = new ArrayList<Presignature>();
      Cost offline =
          cost(
              link,
              count,
              count / batch,
              () -> {
                while (pool.size() < count) {
                  pool.addAll(link.presign(batch));
                }
                return pool;
              });
      Cost online =
          cost(
              link,
              count,
              count,
              () -> {
                var signatures = new ArrayList<Signature>();
                for (Presignature presignature : pool) {
                  signatures.add(link.sign(presignature, Transcript.nonce(RANDOM)));
                }
                return signatures;
              });
      return new Row(
          best.name,
          best.primes,
          best.key.best(making),
          best.link.best(opening),
          best.offline.best(offline),
          best.online.best(online));
    }
  }

  private static Cost cost(LocalLink link, int signatures, int exchanges, Step<?> work)
      throws ProtocolFailure {
    long bytes = link.traffic();
    long roundTrips = link.roundTrips();
    long began = System.nanoTime();
    work.run();
    return new Cost(
        since(began) / signatures,
        (double) (link.traffic() - bytes) / signatures,
        (double) (link.roundTrips() - roundTrips) / exchanges);
  }

  private static List<byte[]> parts(Protocol protocol, boolean atCoordinator) {
    return protocol
        .material()
        .map(it ->
            IntStream.range(0, it.parts(atCoordinator))
                .mapToObj(i -> it.makePart(CURVE, i))
                .toList())
        .orElse(List.of());
  }

  private static double since(long began) {
    return (System.nanoTime() - began) / 1e6;
  }
}
