package org.splitpen.ceremony.restore;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Message;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.turn.Bodies;
import org.splitpen.ceremony.turn.Progress;
import org.splitpen.recovery.restore.Restore;

/** What has been published in a restore. A bad answer does not stop it: it is set aside. */
final class RestoreRecord {
  /** The new machine's receipt: the seats whose answers it used, and how many keys it holds now. */
  record Restored(List<String> answers, int keys) {}

  /** The key for which the answer failed its proof. */
  record Rejection(String key) {}

  final CeremonyFolder folder;
  final Plan.Restore plan;
  final Minutes minutes;
  final Seat target;
  final List<Committee> committees;
  final List<Answered> answers = new ArrayList<>();

  /** Why each answer that does not count does not, by its seat. */
  final Map<String, Problem> setAside = new TreeMap<>();

  RestoreRecord(CeremonyFolder folder) {
    this.folder = folder;
    plan = requireNonNull(folder.plan().restore());
    Identity machine = requireNonNull(folder.plan().target());
    target = Seat.target(0, machine.name(), machine);
    committees = plan.committees().stream().map(folder::committee).toList();
    minutes = new Minutes(folder).expect(Step.KEY, List.of(target));
    minutes.of(Step.KEY).forEach(Bodies.Key::of);
    folder.files().names(Message.name(Step.ANSWER, Answered.SEAT)).forEach(this::readAnswer);
    if (!minutes.isComplete(Step.KEY) && !setAside.isEmpty()) {
      throw setAside.values().iterator().next();
    }
    folder.read(Step.RECEIPT, target).ifPresent(this::checkReceipt);
    minutes.expect(Step.RECEIPT, List.of(target));
  }

  /** The seat from which the new machine refuses that answer. */
  Seat against(Seat answer) {
    return new Seat(
        target.id() + "-" + answer.id(), target.index(), target.name(), target.identity());
  }

  /** One committee for each recovery key that is needed: its latest epoch in the kit. */
  List<Committee> needed() {
    var latest = new LinkedHashMap<String, Committee>();
    committees.forEach(it ->
        latest.merge(it.id(), it, (one, other) -> one.epoch() >= other.epoch() ? one : other));
    return List.copyOf(latest.values());
  }

  List<Answered> answersOf(Committee committee) {
    return answers.stream().filter(it -> it.committee().id().equals(committee.id())).toList();
  }

  /** The committees of which too few have answered. */
  List<Committee> lacking() {
    return needed().stream().filter(it -> Quorum.among(answersOf(it)).isEmpty()).toList();
  }

  Optional<Restored> restored() {
    return minutes.find(Step.RECEIPT, target).map(posted -> posted.body(Restored.class));
  }

  Kit kit() {
    return folder.kit(plan.kit());
  }

  /** The lost holder by the kit's labels, which the plan must not contradict. */
  LostHolder lostHolder(Kit kit, Progress progress) {
    LostHolder lost = LostHolder.in(kit, plan.holder(), target.identity(), progress);
    if (!lost.name().equals(folder.plan().name())
        || !lost.committees().stream().map(Committee::hash).toList().equals(plan.committees())) {
      throw Stops.because(
          "the plan says that it restores \"%s\", but it names the backups of \"%s\", or other committees than theirs"
              .formatted(folder.plan().name(), lost.name()),
          "do not take part; tell the other custodians, and the administrator of " + lost.name());
    }
    return lost;
  }

  Restore restore() {
    return new Restore(
        HexFormat.of().parseHex(folder.planHash()), plan.holder(), target.identity().fingerprint());
  }

  private void readAnswer(String name) {
    String seat = name.substring(Message.name(Step.ANSWER, "").length());
    Answered answer;
    try {
      answer = Answered.read(name, folder, committees, minutes);
    } catch (Problem damaged) {
      setAside.put(seat, damaged);
      return;
    }
    Seat against = against(answer.seat());
    minutes
        .expect(Step.REJECTION, List.of(against))
        .find(Step.REJECTION, against)
        .ifPresentOrElse(
            rejection ->
                setAside.put(
                    seat,
                    Stops.because(
                        "the new machine refused the answer of %s: its proof fails for the key %s"
                            .formatted(answer.seat().name(), rejection.body(Rejection.class).key()),
                        "have another custodian answer in their place, and then run this again on the new machine")),
            () -> answers.add(answer));
  }

  private void checkReceipt(Posted receipt) {
    List<String> used = receipt.body(Restored.class).answers();
    for (String seat : used) {
      if (answers.stream().noneMatch(it -> it.seat().id().equals(seat))) {
        throw setAside.getOrDefault(
            seat,
            Stops.because(
                "%s is missing, though the new machine used it"
                    .formatted(Message.name(Step.ANSWER, seat)),
                "have its author run `splitpen ceremony next`, which puts it back"));
      }
    }
    for (Committee committee : needed()) {
      if (Quorum.among(
              answersOf(committee).stream().filter(it -> used.contains(it.seat().id())).toList())
          .isEmpty()) {
        throw Stops.proven(target, "signed a receipt without enough answers");
      }
    }
  }
}
