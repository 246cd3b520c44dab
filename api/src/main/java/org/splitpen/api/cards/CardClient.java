package org.splitpen.api.cards;

import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.card.CardStatus;
import org.splitpen.protocol.card.Commands;
import org.splitpen.protocol.curve.Point;

/** Carries messages between a card and a party. It learns no share. */
public record CardClient(PartyClient party) {
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** At a cosigner. It can be run again after either half. */
  public Cards.Pinned enrol(KeyView key, Card card, String pin) {
    byte[] pinBytes = Card.pinBytes(pin);
    CardStatus status = card.status();
    if (status.enrolled() && !isPinned(key, status)) {
      throw new Problem(
          ProblemType.WRONG_CARD,
          "this card has been enrolled before, which a card is only once",
          "install the applet anew, or use another card");
    }
    var pinned =
        party.call(
            "PUT", path(key), new Cards.Enrolment(status.publicKey().encode()), Cards.Pinned.class);
    if (!status.enrolled()) {
      Point cosigner = new Holder(Holder.MAX, party.identity().key().getEncoded()).key();
      card.send(Commands.enrol(cosigner, KeyId.parse(key.id()), pinBytes));
    }
    return pinned;
  }

  private boolean isPinned(KeyView key, CardStatus status) {
    return pinned(key).filter(it -> it.fingerprint().equals(status.fingerprint())).isPresent();
  }

  /** At a cosigner. */
  public Optional<Cards.Pinned> pinned(KeyView key) {
    try {
      return Optional.of(party.call("GET", path(key), null, Cards.Pinned.class));
    } catch (Problem problem) {
      if (problem.type() != ProblemType.NO_CARD_ENROLLED) {
        throw problem;
      }
      return Optional.empty();
    }
  }

  /** At a cosigner. The card keeps its old keys until the coordinator has the new batch. */
  public void provision(KeyView key, Card card, int count) {
    String path = path(key) + "/order";
    byte[] nonce =
        party.call("POST", path, new Cards.NewBatch(count), Cards.Challenge.class).nonce();
    party.call("PUT", path, new Cards.Offered(card.send(Commands.offer(nonce))));
    // The cosigner ends an order that waits too long.
    byte[] answer;
    while ((answer = party.call("GET", path, null, Cards.Agreed.class).answer()) == null) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    card.send(Commands.agree(answer));
  }

  /** At either party. */
  public void reportLost(KeyView key) {
    party.call("DELETE", path(key), null);
  }

  /** At a coordinator, with a card that has been {@linkplain Card#unlock unlocked}. */
  public Signed sign(KeyView key, Card card, byte[] digest, @Nullable String clientPin) {
    var hex = HexFormat.of();
    String path = path(key) + "/signatures";
    var begun =
        party.call(
            "POST",
            path,
            new Cards.Request(hex.formatHex(digest), hex.formatHex(card.statusBytes()), clientPin),
            Cards.Begun.class);
    if (!begun.id().matches("[0-9a-f]+")
        || !begun.request().matches("[0-9a-f]{%d}".formatted(2 * Commands.REQUEST_BYTES))) {
      throw new Problem(
          ProblemType.PEER_FAULT,
          "the coordinator's answer is no request for a card",
          "run the same version of Splitpen there");
    }
    Commands.load(hex.parseHex(begun.request())).forEach(card::send);
    // Our own digest, so that the coordinator cannot have another signed under this PIN.
    byte[] answer = card.send(Commands.sign(digest));
    return party.call(
        "POST", path + "/" + begun.id(), new Cards.Reply(hex.formatHex(answer)), Signed.class);
  }

  private static String path(KeyView key) {
    return "/v1/keys/" + key.id() + "/card";
  }
}
