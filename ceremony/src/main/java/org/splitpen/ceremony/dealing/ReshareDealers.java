package org.splitpen.ceremony.dealing;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.turn.Bodies;
import org.splitpen.ceremony.turn.Helpers;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.reshare.Reshare;
import org.splitpen.recovery.sharing.Dealings;
import org.splitpen.recovery.sharing.Outgoing;

/** In a reshare t of the old custodians deal their shares on. */
record ReshareDealers(CeremonyFolder folder, Minutes minutes, Helpers old) implements Dealers {
  @Override
  public List<Seat> seats() {
    return old.seats();
  }

  @Override
  public List<byte[]> commit(Turn turn, Seat custodian) {
    turn.recognise(old.committee());
    return List.of();
  }

  @Override
  public Outgoing deal(Turn turn, Seat dealer, int place) throws RecoveryFault {
    SecretScalar share = old.shares(turn, dealer).get(place);
    // Those who stay too: a reshare is often held because a sheet or a laptop was stolen.
    folder
        .plan()
        .roster()
        .forEach(member -> turn.hearFromOwner(Seat.custodian(member), old.committee()));
    return reshare(place).deal(dealer.index(), turn.seed(true), share);
  }

  @Override
  public Dealings check(int place) throws RecoveryFault {
    return reshare(place).check(Bodies.Published.by(seats(), Step.DEAL, minutes).apply(place));
  }

  @Override
  public Optional<Helpers> helpers() {
    return Optional.of(old);
  }

  @Override
  public String proven() {
    return "Each dealer's dealing is of their own share of epoch %d, so the recovery key is the same and every backup stays good."
        .formatted(old.committee().epoch());
  }

  private Reshare reshare(int place) {
    Plan plan = folder.plan();
    return new Reshare(
        HexFormat.of().parseHex(folder.planHash()),
        old.committee().keys().get(place),
        old.indices(),
        plan.threshold(),
        plan.roster().size());
  }
}
