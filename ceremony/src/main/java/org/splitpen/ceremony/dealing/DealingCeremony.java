package org.splitpen.ceremony.dealing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.committee.Receipt;
import org.splitpen.ceremony.custodian.Holding;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.turn.Bodies;
import org.splitpen.ceremony.turn.Ceremony;
import org.splitpen.ceremony.turn.Complaint;
import org.splitpen.ceremony.turn.Draft;
import org.splitpen.ceremony.turn.Helpers;
import org.splitpen.ceremony.turn.Inbox;
import org.splitpen.ceremony.turn.Standing;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.sharing.Outgoing;

/** A setup or a reshare: keys, dealings, signatures, sheets. */
public final class DealingCeremony implements Ceremony {
  private final DealingRecord record;
  private final Plan plan;
  private final Minutes minutes;
  private final Dealers dealers;

  public DealingCeremony(CeremonyFolder folder) {
    record = new DealingRecord(folder);
    plan = folder.plan();
    minutes = record.minutes;
    dealers = record.dealers;
  }

  @Override
  public Standing standing() {
    return Standing.at(
        List.of(
            new Standing.Stage(
                "confirm the plan and make a key for this ceremony", minutes.awaited(Step.KEY)),
            new Standing.Stage("deal a piece to each custodian", minutes.awaited(Step.DEAL)),
            new Standing.Stage(
                "check the dealings and sign the committee", minutes.awaited(Step.SIGNATURE)),
            new Standing.Stage(
                "print their sheet and type it back", minutes.awaited(Step.RECEIPT))),
        List.of());
  }

  @Override
  public boolean advance(Turn turn) {
    if (dealers.helpers().isPresent() && dealers.helpers().get().seat(turn)) {
      return true;
    }
    Optional<Seat> seat = Optional.empty();
    for (Step step : List.of(Step.KEY, Step.DEAL, Step.SIGNATURE, Step.RECEIPT)) {
      if (!minutes.isComplete(step)) {
        seat = turn.among(minutes.awaited(step));
        seat.ifPresent(me -> take(step, turn, me));
        break;
      }
    }
    return seat.isPresent();
  }

  private void take(Step step, Turn turn, Seat me) {
    switch (step) {
      case KEY -> {
        turn.draft(step, me)
            .post(
                new Bodies.Key(
                    turn.newKey(), Bodies.Published.of(dealers.commit(turn, me)).published()),
                minutes);
        turn.say(
            "You have done step 1 of 4: you made a key for this ceremony, so that others can send you pieces that only you can read.");
      }
      case DEAL -> deal(turn, me);
      case SIGNATURE -> sign(turn, me);
      default -> {
        Receipt receipt = turn.handOver(record.agreed().orElseThrow(), me.index());
        turn.draft(step, me).post(receipt, minutes);
        turn.say("You have done step 4 of 4: you signed a receipt for your sheet.");
      }
    }
  }

  private void deal(Turn turn, Seat me) {
    Draft draft = turn.draft(Step.DEAL, me);
    var published = new ArrayList<byte[]>();
    for (Curve curve : plan.onCurves()) {
      try (Outgoing outgoing = dealers.deal(turn, me, published.size())) {
        published.add(outgoing.published());
        for (Seat to : record.roster) {
          draft.enclose(
              Bodies.pieceName(to, curve.id()),
              minutes.get(Step.KEY, to),
              outgoing.secretFor(to.index()));
        }
      } catch (RecoveryFault fault) {
        throw Stops.of(fault, dealers.seats());
      }
    }
    draft.post(Bodies.Published.of(published), minutes);
    turn.say(
        "You have done step 2 of 4: you dealt an encrypted piece to each of the %d custodians."
            .formatted(record.roster.size()));
  }

  private void sign(Turn turn, Seat me) {
    boolean receives = record.roster.contains(me);
    Optional<Complaint> complaint = receives ? collect(turn, me) : Optional.empty();
    if (complaint.isPresent()) {
      turn.draft(Step.COMPLAINT, me).post(complaint.get(), minutes);
      return;
    }
    turn.draft(Step.SIGNATURE, me)
        .post(record.charter().endorse(turn.me().signer(), null), minutes);
    if (receives) {
      turn.say(
          "You have done step 3 of 4: every piece that you got is good, and together they make your share. It is in your folder, under your passphrase. You signed the committee.");
    } else if (turn.among(record.roster).isEmpty()) {
      turn.say(
          "You have done step 3 of 4: you checked the dealings, and signed the new committee as one of its dealers.");
    }
  }

  /** Makes and keeps this custodian's share, unless a piece gives cause to complain. */
  private Optional<Complaint> collect(Turn turn, Seat me) {
    var shares = new ArrayList<SecretScalar>();
    for (Curve curve : plan.onCurves()) {
      var inbox = new Inbox(turn, me, minutes.of(Step.DEAL), curve.id());
      if (inbox.unreadable().isPresent()) {
        return inbox.unreadable();
      }
      try {
        shares.add(
            turn.secrets()
                .own(record.dealings.get(shares.size()).share(me.index(), inbox.contents())));
      } catch (RecoveryFault fault) {
        return Optional.of(inbox.against(fault.culprit().orElseThrow()));
      }
    }
    turn.custodian().shares().keep(Holding.in(record.charter(), me.index()), shares);
    return Optional.empty();
  }

  @Override
  public void settle(Turn turn) {
    var mine = record.signers.stream().filter(turn::plays).toList();
    if (!mine.isEmpty() && mine.stream().allMatch(seat -> minutes.has(Step.SIGNATURE, seat))) {
      turn.eraseSeed();
    }
    record
        .agreed()
        .ifPresent(committee ->
            turn.among(record.roster)
                .flatMap(seat -> minutes.find(Step.RECEIPT, seat))
                .ifPresent(
                    receipt -> turn.putSheetAway(committee.hash(), receipt.body(Receipt.class))));
    Optional<Helpers> old = dealers.helpers();
    if (record.complete().isPresent() && old.isPresent()) {
      new Retirement(turn, old.get().committee(), record.complete().get()).carryOut();
    } else if (mine.isEmpty() && (record.complete().isEmpty() || hasNamesake(turn))) {
      old.orElseThrow(() ->
              Stops.stranger(
                  turn.me().identity(),
                  "check --dir, or ask the organiser for a plan with your identity.json"))
          .dismiss(turn);
    }
  }

  private boolean hasNamesake(Turn turn) {
    return record.roster.stream().anyMatch(seat -> seat.name().equals(turn.me().identity().name()));
  }

  @Override
  public Optional<Committee> result() {
    return record.complete();
  }

  @Override
  public List<Posted> messages() {
    return minutes.all();
  }

  @Override
  public Findings findings() {
    var attested =
        new ArrayList<>(
            List.of(
                "Each custodian's signature says that their pieces were good; the pieces are encrypted, so nobody else can check them."));
    dealers
        .helpers()
        .ifPresent(old ->
            attested.add(
                "Nothing here shows that the old sheets were destroyed. Any %d of them still open every backup."
                    .formatted(old.committee().threshold())));
    return new Findings(
        List.of(
            dealers.proven(),
            "The committee's recovery key and public shares follow from the dealings, and need %d of the %d custodians."
                .formatted(plan.threshold(), record.roster.size()),
            "Every custodian and dealer signed that committee, and every custodian signed a receipt for their sheet."),
        attested);
  }
}
