package org.splitpen.e2e.parties;

import java.nio.ByteBuffer;
import java.time.Instant;
import org.splitpen.api.blind.BlindRequests;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;

/** A blind signature's two requests, one at a time, and the lease between them. */
final class BlindCalls {
  static final String ONE_IN_HEX = "0".repeat(63) + "1";

  private BlindCalls() {}

  static BlindRequests.Opened open(LocalParty at, KeyView key) {
    return open(at.admin, key, null);
  }

  static BlindRequests.Opened open(PartyClient as, KeyView key, String pin) {
    return as.call(
        "POST",
        "/v1/keys/" + key.id() + "/blind-requests",
        new BlindRequests.Opening(pin),
        BlindRequests.Opened.class);
  }

  static BlindRequests.Answered answer(
      PartyClient as, KeyView key, BlindRequests.Opened opened, String blinded) {
    return as.call(
        "POST",
        "/v1/keys/" + key.id() + "/blind-requests/" + opened.id(),
        new BlindRequests.Blinded(blinded, null),
        BlindRequests.Answered.class);
  }

  static void timeOut(LocalParty party, KeyView key) {
    endLeaseAt(party, key, Instant.EPOCH);
  }

  static void endLeaseAt(LocalParty party, KeyView key, Instant end) {
    party.store.change(tables -> {
      var lease = ByteBuffer.wrap(tables.protocolStates().state(key.id()));
      lease.putLong(lease.limit() - Long.BYTES, end.toEpochMilli());
      tables.protocolStates().setState(key.id(), lease.array());
    });
  }
}
