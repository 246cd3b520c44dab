package org.splitpen.bench;

import java.security.SecureRandom;
import org.splitpen.cli.bench.Ecdh;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.blind.Blind;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.memory.LocalBlind;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.proof.Transcript;

/** A blind signature in memory: both holders and the requester, with the final verification. */
final class BlindCost {
  private static final int TURNS = 20;
  private static final int EACH_TURN = 500;

  private BlindCost() {}

  static void report(Targets targets) throws ProtocolFailure {
    Report.progress("blind signatures");
    var random = new SecureRandom();
    double e = Ecdh.micros(3);
    long fastest = Long.MAX_VALUE;
    try (LocalKey key = LocalHolders.of(Curve.P256, Blind.NAME, 2, random).generate(random)) {
      for (int turn = 0; turn < TURNS; turn++) {
        long began = System.nanoTime();
        for (int i = 0; i < EACH_TURN; i++) {
          LocalBlind.sign(key, Transcript.nonce(random), random);
        }
        fastest = Math.min(fastest, System.nanoTime() - began);
      }
    }
    targets.atMost(
        "a blind signature in memory",
        fastest / 1e3 / EACH_TURN / Math.min(e, Ecdh.micros(3)),
        30,
        "E");
  }
}
