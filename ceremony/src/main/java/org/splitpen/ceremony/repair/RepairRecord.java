package org.splitpen.ceremony.repair;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Message;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Piece;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.plan.SigningShares;
import org.splitpen.ceremony.turn.Bodies;
import org.splitpen.ceremony.turn.Complaint;
import org.splitpen.recovery.RecoveryCheck;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.repair.Blame;
import org.splitpen.recovery.repair.CommitmentScheme;
import org.splitpen.recovery.repair.Mask;
import org.splitpen.recovery.repair.Repair;

/** What has been published in a repair, checked as far as it goes. */
final class RepairRecord {
  /** The masks in dispute that one helper got. */
  record Openings(List<Opening> openings) {}

  record Opening(int sender, Piece.Shown piece) {}

  final CeremonyFolder folder;
  final Minutes minutes;
  final Subject subject;
  final List<Seat> helpers;
  final List<String> sharings;
  final Seat target;
  final CommitmentScheme scheme;

  /** One for each sharing. */
  final List<Repair> repairs;

  /**
   * The place of the first sharing in which the parts do not add up, which opens the blame pass.
   */
  private OptionalInt spoiled = OptionalInt.empty();

  private List<Mask> disputes = List.of();

  /** So that a message about many keys is decoded once. */
  private final Map<Step, IntFunction<Map<Integer, byte[]>>> read = new EnumMap<>(Step.class);

  RepairRecord(CeremonyFolder folder) {
    Plan plan = folder.plan();
    Plan.Repair lost = requireNonNull(plan.repair());
    this.folder = folder;
    minutes = new Minutes(folder);
    sharings = plan.sharings();
    target =
        Seat.target(
            lost.index(),
            lost.shares() == null ? lost.name() : "the new " + lost.name(),
            requireNonNull(plan.target()));
    scheme = CommitmentScheme.named(lost.commitment()).orElseThrow();
    SigningShares shares = lost.shares();
    subject =
        shares == null
            ? new CustodianShare(folder, minutes, target)
            : new HolderShares(folder, shares, target);
    helpers = subject.helpers();
    repairs = subject.repairs(HexFormat.of().parseHex(folder.planHash()), scheme);
    var everyone = Stream.concat(helpers.stream(), Stream.of(target)).toList();
    minutes
        .expect(Step.KEY, everyone)
        .expect(Step.MASKS, helpers)
        .expect(Step.SUM, helpers)
        .expect(Step.RECEIPT, List.of(target))
        .expect(Step.MASK_POINTS, helpers)
        .expect(Step.OPENINGS, helpers)
        .expect(Step.COMPLAINT, everyone);
    minutes.of(Step.KEY).forEach(Bodies.Key::of);
    try {
      check();
    } catch (RecoveryFault fault) {
      throw Stops.of(fault, helpers);
    }
  }

  OptionalInt spoiled() {
    return spoiled;
  }

  List<Mask> disputes() {
    return disputes;
  }

  /** The helpers who got a mask in dispute, and have not shown it. */
  List<Seat> toShow() {
    return minutes.awaited(Step.OPENINGS).stream()
        .filter(seat -> disputes.stream().anyMatch(mask -> mask.receiver() == seat.index()))
        .toList();
  }

  Map<Integer, byte[]> published(Step step, int place) {
    return read.computeIfAbsent(step, _ -> Bodies.Published.by(helpers, step, minutes))
        .apply(place);
  }

  /** Whether every helper's part is in, and they add up to the lost share's public point. */
  boolean addsUp() {
    return Stream.of(Step.KEY, Step.MASKS, Step.SUM).allMatch(minutes::isComplete)
        && spoiled.isEmpty();
  }

  Optional<Posted> receipt() {
    return minutes.find(Step.RECEIPT, target).filter(_ -> addsUp());
  }

  private void check() throws RecoveryFault {
    if (!minutes.isComplete(Step.KEY) || !minutes.isComplete(Step.MASKS)) {
      return;
    }
    for (int place = 0; place < repairs.size(); place++) {
      repairs.get(place).checkCommitments(published(Step.MASKS, place));
    }
    for (Posted complaint : minutes.of(Step.COMPLAINT)) {
      Seat accuser = complaint.author();
      if (!accuser.equals(target) && !minutes.has(Step.SUM, accuser)) {
        var others = helpers.stream().filter(seat -> !seat.equals(accuser)).toList();
        throw Complaint.judge(
            complaint,
            Step.MASKS,
            others,
            folder,
            (place, sender, piece) ->
                repairs
                    .get(place)
                    .checkOpening(
                        published(Step.MASKS, place),
                        new Mask(sender.index(), accuser.index()),
                        piece));
      }
    }
    if (minutes.isComplete(Step.SUM)) {
      checkSums();
      if (spoiled.isPresent()) {
        blame(spoiled.getAsInt());
      } else {
        checkTarget();
      }
    }
  }

  private void checkSums() throws RecoveryFault {
    for (int place = 0; place < repairs.size() && spoiled.isEmpty(); place++) {
      try {
        repairs.get(place).check(published(Step.MASKS, place), published(Step.SUM, place));
      } catch (RecoveryFault fault) {
        if (fault.check() != RecoveryCheck.REPAIR_SUM) {
          throw fault;
        }
        spoiled = OptionalInt.of(place);
      }
    }
  }

  private void checkTarget() {
    receipt()
        .ifPresentOrElse(
            subject::checkReceipt,
            () ->
                minutes
                    .find(Step.COMPLAINT, target)
                    .ifPresent(posted -> {
                      int sender = posted.body(Complaint.class).sender();
                      throw Stops.unproven(
                          target, helper(sender).orElseThrow(posted::malformed), "a piece");
                    }));
  }

  private void blame(int place) throws RecoveryFault {
    if (!minutes.isComplete(Step.MASK_POINTS)) {
      return;
    }
    Blame blame = repairs.get(place).blame(published(Step.MASKS, place));
    Map<Integer, byte[]> points = published(Step.MASK_POINTS, 0);
    disputes = blame.disputes(points);
    var shown = new HashMap<Mask, byte[]>();
    for (Posted posted : minutes.of(Step.OPENINGS)) {
      Seat receiver = posted.author();
      String name = Bodies.pieceName(receiver, sharings.get(place));
      for (Opening opening : posted.body(Openings.class).openings()) {
        Seat sender = helper(opening.sender()).orElseThrow(posted::malformed);
        opening
            .piece()
            .from(
                sender.identity(),
                folder.address(Message.name(Step.MASKS, sender.id()), name, receiver))
            .ifPresent(
                piece -> shown.put(new Mask(sender.index(), receiver.index()), piece.content()));
      }
    }
    if (toShow().isEmpty() || disputes.stream().anyMatch(shown::containsKey)) {
      blame.judge(published(Step.SUM, place), points, shown);
      throw new RecoveryFault(RecoveryCheck.REPAIR_SUM);
    }
  }

  private Optional<Seat> helper(int index) {
    return helpers.stream().filter(seat -> seat.index() == index).findFirst();
  }
}
