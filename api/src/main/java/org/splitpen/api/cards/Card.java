package org.splitpen.api.cards;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.keys.KeyView;
import org.splitpen.protocol.card.CardStatus;
import org.splitpen.protocol.card.Commands;

/**
 * The applet at the other end of a channel. Each way in which it refuses is a problem of its own.
 */
public final class Card {
  private static final int OK = 0x9000;
  private static final int WRONG_PIN = 0x63c0;

  private final UnaryOperator<byte[]> channel;
  private final byte[] statusBytes;
  private final CardStatus status;

  private Card(UnaryOperator<byte[]> channel, byte[] statusBytes, CardStatus status) {
    this.channel = channel;
    this.statusBytes = statusBytes;
    this.status = status;
  }

  /**
   * Empty for a card without this version's applet. The channel gives answers with their status
   * words.
   */
  public static Optional<Card> select(UnaryOperator<byte[]> channel) {
    if (statusWord(channel.apply(Commands.select())) != OK) {
      return Optional.empty();
    }
    byte[] answer = body(channel.apply(Commands.status()));
    return CardStatus.decode(answer).map(status -> new Card(channel, answer, status));
  }

  /** As it was at the selection. */
  public CardStatus status() {
    return status;
  }

  /** For one signature. It comes first, so that a wrong PIN costs no presignature. */
  public Card unlock(KeyView key, String pin) {
    // The fingerprint by which it was found is only the coordinator's word.
    if (!status.ledger().key().hex().equals(key.id())) {
      throw new Problem(
          ProblemType.WRONG_CARD,
          "this card is enrolled for another key than " + key.name(),
          "put the key's own card in the reader");
    }
    send(Commands.verify(pinBytes(pin)));
    return this;
  }

  byte[] statusBytes() {
    return statusBytes.clone();
  }

  byte[] send(byte[] command) {
    return body(channel.apply(command));
  }

  static byte[] pinBytes(String pin) {
    byte[] bytes = pin.getBytes(StandardCharsets.UTF_8);
    if (bytes.length < Commands.SHORTEST_PIN || bytes.length > Commands.LONGEST_PIN) {
      throw Problem.badRequest(
          "a card's PIN has %d to %d bytes".formatted(Commands.SHORTEST_PIN, Commands.LONGEST_PIN),
          "give one that has");
    }
    return bytes;
  }

  private static int statusWord(byte[] answer) {
    return answer.length < 2 ? 0 : ByteBuffer.wrap(answer).getChar(answer.length - 2);
  }

  private static byte[] body(byte[] answer) {
    int word = statusWord(answer);
    if (word != OK) {
      throw refusal(word);
    }
    return Arrays.copyOf(answer, answer.length - 2);
  }

  private static Problem refusal(int word) {
    if (word > WRONG_PIN && word <= WRONG_PIN + 15) {
      return new Problem(
          ProblemType.WRONG_PIN,
          "the card's PIN is wrong",
          "try again; %d more wrong in a row will block it".formatted(word - WRONG_PIN));
    }
    return switch (word) {
      case WRONG_PIN, 0x6983 ->
          new Problem(
              ProblemType.PIN_LOCKED,
              "the card's PIN is blocked",
              "run splitpen card lost at the cosigner, and enrol a card with a new applet");
      case 0x6988 ->
          refused(
              "it is not of the card's last provisioning, or not from the cosigner that enrolled it",
              "provision the card again; after a move or a restore of the cosigner, enrol a new one");
      case 0x6a89 ->
          refused(
              "the card has already used that presignature, or a later one",
              "try again; if it stays so, the coordinator is suspect");
      case 0x6a80, 0x6984 ->
          refused(
              "its point or its proof is false",
              "treat the party that sent it as compromised or failing until you know why");
      case 0x6985 -> refused("the card is not ready for it", "see splitpen card status");
      default -> refused("its status word is %04x".formatted(word), "see splitpen card status");
    };
  }

  private static Problem refused(String reason, String next) {
    return new Problem(ProblemType.CARD_REFUSED, "the card refuses the command: " + reason, next);
  }
}
