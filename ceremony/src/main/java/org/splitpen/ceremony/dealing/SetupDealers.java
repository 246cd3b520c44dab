package org.splitpen.ceremony.dealing;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.turn.Bodies;
import org.splitpen.ceremony.turn.Helpers;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.setup.Setup;
import org.splitpen.recovery.sharing.Dealings;
import org.splitpen.recovery.sharing.Outgoing;

/** In a setup every custodian deals, after all have committed to what they will deal. */
record SetupDealers(CeremonyFolder folder, Minutes minutes, List<Seat> seats) implements Dealers {
  @Override
  public List<byte[]> commit(Turn turn, Seat custodian) {
    return IntStream.range(0, folder.plan().curves().size())
        .mapToObj(place -> setup(place).commit(custodian.index(), turn.seed(true)))
        .toList();
  }

  @Override
  public Outgoing deal(Turn turn, Seat dealer, int place) throws RecoveryFault {
    return setup(place)
        .deal(
            dealer.index(),
            turn.seed(false),
            Bodies.Published.by(seats, Step.KEY, minutes).apply(place));
  }

  @Override
  public Dealings check(int place) throws RecoveryFault {
    return setup(place)
        .check(
            Bodies.Published.by(seats, Step.KEY, minutes).apply(place),
            Bodies.Published.by(seats, Step.DEAL, minutes).apply(place));
  }

  @Override
  public Optional<Helpers> helpers() {
    return Optional.empty();
  }

  @Override
  public String proven() {
    return "Each custodian dealt what they had committed to before seeing any other dealing, and knows the secret that they dealt.";
  }

  private Setup setup(int place) {
    Plan plan = folder.plan();
    return new Setup(
        plan.onCurves().get(place),
        HexFormat.of().parseHex(folder.planHash()),
        plan.threshold(),
        seats.size());
  }
}
