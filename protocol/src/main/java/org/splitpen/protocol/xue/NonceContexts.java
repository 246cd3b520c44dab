package org.splitpen.protocol.xue;

import static org.splitpen.protocol.Holder.COORDINATOR;

import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.rounds.Place;

/** What binds the commitment and the proofs of one presignature. */
final class NonceContexts {
  private NonceContexts() {}

  /** For f_i, and for the proof of a inside it. */
  static Context cosigner(Place place) {
    return place.context("cosigner-nonce", place.pair.cosigner);
  }

  /** For the proof of k1. */
  static Context coordinator(Place place, byte[] commitment, byte[] digest) {
    return place.context("coordinator-nonce", COORDINATOR, commitment, digest);
  }
}
