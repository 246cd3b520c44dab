package org.splitpen.cli.cards;

import java.util.Optional;
import java.util.function.Supplier;
import org.splitpen.api.Problem;
import org.splitpen.cli.shell.Host;

/** A card's PIN has its own variable, since a client's PIN goes to the coordinator. */
public final class CardPin {
  private CardPin() {}

  public static String read(Host host, Supplier<String> asking) {
    Optional<String> given = host.variable("SPLITPEN_CARD_PIN").map(String::strip);
    if (given.isEmpty() && host.terminal() == null) {
      throw Problem.badRequest(
          "the card's PIN is needed, and there is no terminal to ask on", "set SPLITPEN_CARD_PIN");
    }
    return given.orElseGet(asking);
  }
}
