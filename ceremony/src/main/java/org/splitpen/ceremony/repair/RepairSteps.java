package org.splitpen.ceremony.repair;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.turn.Bodies;
import org.splitpen.ceremony.turn.Complaint;
import org.splitpen.ceremony.turn.Draft;
import org.splitpen.ceremony.turn.Inbox;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.recovery.RecoveryCheck;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.sharing.Outgoing;

/** What one person does in a repair. */
final class RepairSteps {
  private final RepairRecord record;
  private final Minutes minutes;
  private final List<String> sharings;
  private final Turn turn;
  private final Seat me;

  RepairSteps(RepairRecord record, Turn turn, Seat me) {
    this.record = record;
    this.minutes = record.minutes;
    this.sharings = record.sharings;
    this.turn = turn;
    this.me = me;
  }

  void makeKey() {
    record.subject.prepare(turn, me);
    turn.draft(Step.KEY, me).post(new Bodies.Key(turn.newKey(), List.of()), minutes);
    turn.say(
        "You have done step 1 of 4: you made a key for this ceremony, so that others can send you pieces that only you can read.");
  }

  void sendMasks() {
    record.subject.beforeMasks(turn, others());
    Draft draft = turn.draft(Step.MASKS, me);
    var published = new ArrayList<byte[]>();
    for (String sharing : sharings) {
      try (Outgoing masks =
          record.repairs.get(published.size()).commit(me.index(), turn.seed(false))) {
        published.add(masks.published());
        others().forEach(to -> enclose(draft, to, sharing, masks));
      }
    }
    draft.post(Bodies.Published.of(published), minutes);
    turn.say(
        "You have done step 2 of 4: you sent each other helper a random mask. The masks will hide your share.");
  }

  void sendSum() throws RecoveryFault {
    IntFunction<SecretScalar> shares = record.subject.shares(turn, me);
    var sums = new ArrayList<Outgoing>();
    for (int place = 0; place < sharings.size(); place++) {
      Inbox inbox = masks(place);
      if (inbox.unreadable().isPresent()) {
        complain(inbox.unreadable().get());
        return;
      }
      try (SecretScalar share = shares.apply(place)) {
        sums.add(
            turn.secrets()
                .own(
                    record
                        .repairs
                        .get(place)
                        .combine(
                            me.index(),
                            turn.seed(false),
                            share,
                            record.published(Step.MASKS, place),
                            inbox.contents())));
      } catch (RecoveryFault fault) {
        if (fault.check() != RecoveryCheck.MASK_OPENING) {
          throw fault;
        }
        complain(inbox.against(fault.culprit().orElseThrow()));
        return;
      }
    }
    record.subject.beforeSending(turn);
    Draft draft = turn.draft(Step.SUM, me);
    for (int place = 0; place < sharings.size(); place++) {
      enclose(draft, record.target, sharings.get(place), sums.get(place));
    }
    draft.post(Bodies.Published.of(sums.stream().map(Outgoing::published).toList()), minutes);
    turn.say(
        "You have done step 3 of 4: you sent %s your masked part of their share. Your own share stays as it is."
            .formatted(record.target.name()));
  }

  void receive() throws RecoveryFault {
    var shares = new ArrayList<SecretScalar>();
    for (int place = 0; place < sharings.size(); place++) {
      var inbox = new Inbox(turn, me, minutes.of(Step.SUM), sharings.get(place));
      if (inbox.unreadable().isPresent()) {
        complain(inbox.unreadable().get());
        return;
      }
      try {
        shares.add(
            turn.secrets()
                .own(
                    record
                        .repairs
                        .get(place)
                        .finish(
                            record.published(Step.MASKS, place),
                            record.published(Step.SUM, place),
                            inbox.contents())));
      } catch (RecoveryFault fault) {
        if (fault.check() != RecoveryCheck.REPAIR_PIECE) {
          throw fault;
        }
        // A helper's part is never shown: with two helpers it gives one the other's share.
        complain(new Complaint(fault.culprit().orElseThrow(), sharings.get(place), null));
        return;
      }
    }
    Object receipt = record.subject.keep(turn, shares);
    turn.draft(Step.RECEIPT, me).post(receipt, minutes);
    turn.say("You have done step 4 of 4: you signed a receipt.");
  }

  void publishMaskPoints(int place) throws RecoveryFault {
    Inbox inbox = masks(place);
    if (inbox.unreadable().isPresent()) {
      throw Stops.because("a mask that you once opened no longer opens", "plan a new ceremony");
    }
    byte[] points =
        record
            .repairs
            .get(place)
            .blame(record.published(Step.MASKS, place))
            .disclose(me.index(), turn.seed(false), inbox.contents());
    turn.draft(Step.MASK_POINTS, me).post(Bodies.Published.of(List.of(points)), minutes);
    turn.say(
        "The helpers' parts do not add up. You published a check value for each of your masks, which will show whose part is wrong. It gives nothing of your share away.");
  }

  void showOpenings(int place) {
    Inbox inbox = masks(place);
    var openings =
        record.disputes().stream()
            .filter(mask -> mask.receiver() == me.index())
            .flatMap(mask ->
                inbox
                    .show(mask.sender())
                    .map(piece -> new RepairRecord.Opening(mask.sender(), piece))
                    .stream());
    turn.draft(Step.OPENINGS, me).post(new RepairRecord.Openings(openings.toList()), minutes);
    turn.say(
        "Another helper disagrees with you about a mask that they sent you. You showed it, with their signature.");
  }

  private Inbox masks(int place) {
    return new Inbox(
        turn,
        me,
        others().stream().map(seat -> minutes.get(Step.MASKS, seat)).toList(),
        sharings.get(place));
  }

  private List<Seat> others() {
    return record.helpers.stream().filter(seat -> !seat.equals(me)).toList();
  }

  private void enclose(Draft draft, Seat to, String sharing, Outgoing outgoing) {
    draft.enclose(
        Bodies.pieceName(to, sharing), minutes.get(Step.KEY, to), outgoing.secretFor(to.index()));
  }

  private void complain(Complaint complaint) {
    turn.draft(Step.COMPLAINT, me).post(complaint, minutes);
  }
}
