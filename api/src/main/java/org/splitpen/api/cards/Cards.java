package org.splitpen.api.cards;

import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.link.CosignerLink;

/** The bodies of the routes for cards (docs/card-protocol.md). */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public final class Cards {
  /** The most presignatures in a batch. */
  public static final int MOST = CosignerLink.MAX_POOLED;

  private Cards() {}

  /**
   * At a cosigner: pins a card's public key. Bytes are in Base64, as in all but {@link Request}.
   */
  public record Enrolment(byte[] publicKey) {}

  /** A cosigner's card, and how many of its signatures the cosigner has checked. */
  public record Pinned(String fingerprint, int signatures) {}

  /** At a cosigner: begins a provisioning. */
  public record NewBatch(int count) {}

  /** For the card's OFFER. */
  public record Challenge(byte[] nonce) {}

  /** The card's answer to it. */
  public record Offered(byte[] offer) {}

  /**
   * {@code answer} is for the card's AGREE, and comes once the coordinator has stored the batch.
   */
  public record Agreed(byte @Nullable [] answer) {}

  /**
   * What a cosigner tells its coordinator of a card.
   *
   * @param enabled the key, at the cosigner
   * @param order while a provisioning waits for the coordinator
   */
  public record News(String key, String card, boolean enabled, @Nullable Ordered order) {}

  /** The coordinator's WRAP starts with {@code nonce}. {@code ledger} is the card's. */
  public record Ordered(byte[] nonce, int count, byte[] ledger) {}

  /**
   * At a coordinator: begins a signature. {@code status} is the card's answer to STATUS, in hex.
   */
  public record Request(String digest, String status, @Nullable String pin) {
    @Override
    public String toString() {
      return "Request[" + digest + "]";
    }
  }

  /** {@code request} is for the card's LOAD, in hex. */
  public record Begun(String id, String request) {}

  /** The card's answer to SIGN, in hex. */
  public record Reply(String answer) {}
}
