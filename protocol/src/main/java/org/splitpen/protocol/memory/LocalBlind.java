package org.splitpen.protocol.memory;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.security.SecureRandom;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.blind.BlindCoordinator;
import org.splitpen.protocol.blind.BlindCosigner;
import org.splitpen.protocol.blind.BlindSignature;
import org.splitpen.protocol.blind.Blinding;

/** A whole blind signature in this process: both holders, and the requester. */
public final class LocalBlind {
  private static final int COSIGNER = 2;

  private LocalBlind() {}

  /** The result is verified. */
  public static BlindSignature sign(LocalKey key, byte[] digest, SecureRandom random)
      throws ProtocolFailure {
    try (var first = new BlindCoordinator(key.context(COORDINATOR, COSIGNER, random));
        var cosigner = new BlindCosigner(key.context(COSIGNER, COSIGNER, random), first.message());
        BlindCoordinator.Open open = first.receive(cosigner.reply());
        Blinding blinding =
            Blinding.of(key.commit().publicKey(), open.nonce(), digest, random).orElseThrow()) {
      return blinding
          .unblind(open.answer(blinding.blinded(), "local", it -> cosigner.take(it).sign().reply()))
          .orElseThrow();
    }
  }
}
