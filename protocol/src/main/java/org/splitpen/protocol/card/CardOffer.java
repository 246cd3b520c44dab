package org.splitpen.protocol.card;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.Optional;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.IdentitySigner;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A card's answer to the cosigner's nonce, with the card's signature verified. */
public final class CardOffer {
  private final byte[] nonce;
  private final Point ephemeral;
  private final CardLedger ledger;

  private CardOffer(byte[] nonce, Point ephemeral, CardLedger ledger) {
    this.nonce = nonce.clone();
    this.ephemeral = ephemeral;
    this.ledger = ledger;
  }

  /** Empty unless this card has signed it for this nonce. */
  public static Optional<CardOffer> verified(Point card, byte[] nonce, byte[] answer) {
    try {
      var in = new Reader(answer, 0);
      var offer = new CardOffer(nonce, in.point(Curve.P256), CardLedger.read(in));
      byte[] signature = in.bytes(in.remaining());
      return Optional.of(offer)
          .filter(it ->
              Holder.of(Holder.MAX, card)
                  .hasSigned(it.statement("card-offer", it.ledger.encode()), signature));
    } catch (PeerFault _) {
      return Optional.empty();
    }
  }

  public CardLedger ledger() {
    return ledger;
  }

  /** Makes the wrapping keys, and the answer from which the card gets them too. */
  public Wrapper agree(IdentitySigner cosigner, SecureRandom random) {
    try (var secrets = new Secrets()) {
      SecretScalar k = secrets.own(SecretScalar.random(Curve.P256, random));
      Point ours = k.timesBase();
      byte[] exchange =
          secrets.own(
              new Writer(nonce.length + 3 * Curve.P256.pointBytes())
                  .bytes(nonce)
                  .point(ephemeral)
                  .point(ours)
                  .bytes(secrets.own(k.sharedSecret(ephemeral)))
                  .finish());
      byte[] answer =
          new Writer()
              .point(ours)
              .bytes(cosigner.sign(statement("card-agree", ours.encode())))
              .finish();
      return new Wrapper(
          Transcript.labelled(Curve.P256, "card-wrapping").add(exchange).toBytes(),
          answer,
          ledger,
          random);
    }
  }

  private byte[] statement(String label, byte[] rest) {
    return new Writer()
        .bytes((Transcript.DOMAIN + label).getBytes(UTF_8))
        .bytes(nonce)
        .point(ephemeral)
        .bytes(rest)
        .finish();
  }
}
