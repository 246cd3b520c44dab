package org.splitpen.bench;

import static org.splitpen.bench.Report.line;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.splitpen.api.PartyRole;
import org.splitpen.api.cards.Card;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.card.simulator.SimulatedCard;

/**
 * Provisioning a simulated card at a new pair, and what one signature sends to the card and back.
 */
final class CardCost {
  private static final int COUNT = 1000;
  private static final int TURNS = 3;
  private static final String PIN = "123456";

  private CardCost() {}

  static void report(Targets targets) throws IOException {
    Report.progress("provisioning a card");
    var simulated = new SimulatedCard();
    var exchanges = new ArrayList<List<Integer>>();
    Supplier<Card> card =
        () ->
            Card.select(
                    command -> {
                      byte[] answer = simulated.transmit(command);
                      exchanges.add(List.of(command.length, answer.length));
                      return answer;
                    })
                .orElseThrow();
    try (var pair = DevPair.up(Report.BUILD);
        var coordinator = pair.connect(PartyRole.COORDINATOR);
        var cosigner = pair.connect(PartyRole.COSIGNER)) {
      KeyView key = coordinator.createKey(new NewKey("card", null, null, null, null));
      new CardClient(cosigner).enrol(key, card.get(), PIN);
      double slowest = 0;
      for (int turn = 0; turn < TURNS; turn++) {
        long began = System.nanoTime();
        new CardClient(cosigner).provision(key, card.get(), COUNT);
        slowest = Math.max(slowest, (System.nanoTime() - began) / 1e9);
      }
      targets.atMost("1,000 presignatures for a card, the slowest of three", slowest, 10, "s");

      pair.dev("stop", PartyRole.COSIGNER);
      exchanges.clear();
      new CardClient(coordinator).sign(key, card.get().unlock(key, PIN), new byte[32], pair.pin());
      line(
          "%nA signature by the card: %d commands, %d bytes to it and %d back.",
          exchanges.size(),
          exchanges.stream().mapToInt(List::getFirst).sum(),
          exchanges.stream().mapToInt(List::getLast).sum());
    }
  }
}
