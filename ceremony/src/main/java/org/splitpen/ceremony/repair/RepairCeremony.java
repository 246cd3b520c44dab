package org.splitpen.ceremony.repair;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.turn.Ceremony;
import org.splitpen.ceremony.turn.Standing;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.recovery.RecoveryFault;

/**
 * A repair: keys, masks, masked parts, and the receipt; or, if the parts do not add up, the blame
 * pass.
 */
public final class RepairCeremony implements Ceremony {
  private final RepairRecord record;
  private final Minutes minutes;

  public RepairCeremony(CeremonyFolder folder) {
    record = new RepairRecord(folder);
    minutes = record.minutes;
  }

  /** Refuses a plan that would give a share to somebody who has one. */
  public static void checkPlan(Plan plan, Committee committee) {
    Plan.Repair lost = requireNonNull(plan.repair());
    CustodianShare.requireRightTarget(
        committee,
        List.of(),
        Seat.target(lost.index(), lost.name(), requireNonNull(plan.target())));
  }

  @Override
  public Standing standing() {
    var stages =
        new ArrayList<>(
            List.of(
                new Standing.Stage(
                    "confirm the plan and make a key for this ceremony", minutes.awaited(Step.KEY)),
                new Standing.Stage("send a mask to each other helper", minutes.awaited(Step.MASKS)),
                new Standing.Stage(
                    "send their masked part of the lost share", minutes.awaited(Step.SUM))));
    if (record.spoiled().isEmpty()) {
      stages.add(new Standing.Stage(record.subject.lastTask(), minutes.awaited(Step.RECEIPT)));
      return Standing.at(stages, List.of());
    }
    stages.add(
        new Standing.Stage(
            "publish a check value for each mask", minutes.awaited(Step.MASK_POINTS)));
    stages.add(new Standing.Stage("show the masks in dispute", record.toShow()));
    return Standing.at(
        stages,
        List.of(
            "The helpers' parts do not add up, so this repair has failed. The remaining steps show whose part is wrong."));
  }

  @Override
  public boolean advance(Turn turn) {
    if (!turn.plays(record.target) && record.subject.seat(turn)) {
      return true;
    }
    Step step = current();
    Optional<Seat> me = turn.among(step == Step.OPENINGS ? record.toShow() : minutes.awaited(step));
    if (me.isEmpty()) {
      return false;
    }
    var steps = new RepairSteps(record, turn, me.get());
    try {
      switch (step) {
        case KEY -> steps.makeKey();
        case MASKS -> steps.sendMasks();
        case SUM -> steps.sendSum();
        case RECEIPT -> steps.receive();
        case MASK_POINTS -> steps.publishMaskPoints(record.spoiled().orElseThrow());
        default -> steps.showOpenings(record.spoiled().orElseThrow());
      }
    } catch (RecoveryFault fault) {
      throw Stops.of(fault, record.helpers);
    }
    return true;
  }

  private Step current() {
    Step fourth = record.spoiled().isEmpty() ? Step.RECEIPT : Step.MASK_POINTS;
    return Stream.of(Step.KEY, Step.MASKS, Step.SUM, fourth)
        .filter(step -> !minutes.isComplete(step))
        .findFirst()
        .orElse(Step.OPENINGS);
  }

  @Override
  public void settle(Turn turn) {
    Optional<Seat> helper = turn.among(record.helpers);
    if (helper.isPresent()) {
      // Under a hiding scheme the masks may yet be needed to name a cheat.
      if (record.scheme.hides() ? record.addsUp() : minutes.has(Step.SUM, helper.get())) {
        turn.eraseSeed();
      }
    } else if (turn.plays(record.target)) {
      record
          .receipt()
          .ifPresent(it -> {
            turn.eraseSeed();
            record.subject.finish(turn, it);
          });
    } else if (record.receipt().isEmpty()) {
      record.subject.dismiss(turn);
    }
  }

  @Override
  public Optional<Committee> result() {
    return record.receipt().flatMap(record.subject::result);
  }

  @Override
  public List<Posted> messages() {
    return minutes.all();
  }

  @Override
  public Findings findings() {
    String parts =
        record.scheme.hides()
            ? "The helpers committed to the same masks, and their published parts"
            : "Each helper's published part follows from their own public share and the masks, and the parts";
    Findings more = record.subject.findings();
    return new Findings(
        Stream.concat(
                Stream.of("%s add up to %s's public share.".formatted(parts, record.target.name())),
                more.proven().stream())
            .toList(),
        more.attested());
  }
}
