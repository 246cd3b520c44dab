package org.splitpen.cli.cards;

import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.smartcardio.CardException;
import javax.smartcardio.CardTerminal;
import javax.smartcardio.CommandAPDU;
import javax.smartcardio.TerminalFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.cards.Card;
import org.splitpen.api.client.Call;
import org.splitpen.protocol.card.CardStatus;

/** This machine's cards, through PC/SC. Each is ours alone until this is closed. */
public final class Readers implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration PAUSE = Duration.ofMillis(50);

  private final List<javax.smartcardio.Card> held = new ArrayList<>();

  /** The card that is wanted. {@code otherwise} is for when there are only others. */
  public Card find(Predicate<CardStatus> wanted, String otherwise) {
    List<CardTerminal> filled = terminals().stream().filter(Readers::hasCard).toList();
    if (filled.isEmpty()) {
      throw new Problem(ProblemType.NO_CARD, "there is no card in the reader", "put the card in");
    }
    boolean anyApplet = false;
    for (CardTerminal terminal : filled) {
      Optional<Card> card = Card.select(connect(terminal));
      if (card.filter(it -> wanted.test(it.status())).isPresent()) {
        return card.get();
      }
      anyApplet |= card.isPresent();
      disconnect(held.removeLast(), false);
    }
    throw new Problem(
        ProblemType.WRONG_CARD,
        anyApplet ? otherwise : "the card in the reader does not have Splitpen's applet",
        "put the right card in");
  }

  public Card withFingerprint(String fingerprint, String key) {
    return find(
        it -> it.fingerprint().equals(fingerprint),
        "the card in the reader is another than that of the key " + key);
  }

  private static List<CardTerminal> terminals() {
    List<CardTerminal> terminals = List.of();
    try {
      terminals = TerminalFactory.getInstance("PC/SC", null).terminals().list();
    } catch (NoSuchAlgorithmException | CardException _) {
      // No library, no service and no reader are all the same to somebody with a card in hand.
    }
    if (terminals.isEmpty()) {
      throw new Problem(
          ProblemType.NO_READER,
          "this machine has no card reader",
          "plug one in, and see that pcscd is installed and running");
    }
    return terminals;
  }

  private static boolean hasCard(CardTerminal terminal) {
    try {
      return terminal.isCardPresent();
    } catch (CardException _) {
      return false;
    }
  }

  private UnaryOperator<byte[]> connect(CardTerminal terminal) {
    for (Call call = Call.within(PATIENCE); ; LockSupport.parkNanos(PAUSE.toNanos())) {
      try {
        javax.smartcardio.Card card = exclusive(terminal.connect("*"));
        held.add(card);
        return command -> transmit(card, command);
      } catch (CardException e) {
        // Another program has the card, or has just let go of it.
        if (call.isOver()
            || !String.valueOf(e.getCause()).matches(".*(SHARING_VIOLATION|RESET_CARD)")) {
          throw new Problem(
              ProblemType.NO_CARD,
              "the card does not answer, or another program has it",
              "put it in again, and try again");
        }
      }
    }
  }

  private static javax.smartcardio.Card exclusive(javax.smartcardio.Card card)
      throws CardException {
    try {
      card.beginExclusive();
      return card;
    } catch (CardException e) {
      disconnect(card, false);
      throw e;
    }
  }

  private static byte[] transmit(javax.smartcardio.Card card, byte[] command) {
    try {
      return card.getBasicChannel().transmit(new CommandAPDU(command)).getBytes();
    } catch (CardException | IllegalStateException | IllegalArgumentException _) {
      throw new Problem(
          ProblemType.CARD_REMOVED,
          "the card was pulled out, or stopped answering",
          "put it in, and try again; that costs at most one presignature");
    }
  }

  private static void disconnect(javax.smartcardio.Card card, boolean reset) {
    try {
      card.disconnect(reset);
    } catch (CardException | IllegalStateException _) {
      // It has gone, and so has no power.
    }
  }

  /** A reset makes the card forget a PIN that no signature has used. */
  @Override
  public void close() {
    held.forEach(card -> disconnect(card, true));
  }
}
