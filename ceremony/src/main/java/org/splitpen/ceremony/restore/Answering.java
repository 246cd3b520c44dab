package org.splitpen.ceremony.restore;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.Format;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.committee.Binding;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.kit.KitKey;
import org.splitpen.ceremony.sheet.Edition;
import org.splitpen.ceremony.turn.Draft;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.backup.Backup;
import org.splitpen.recovery.backup.Label;

/** A custodian's one step in a restore. */
record Answering(RestoreRecord record, Turn turn) {
  private static final Format<Served> SERVED =
      new Format<>("served", 1, Served.class, "restore that file from a copy of your folder");

  /** The holder whose shares this custodian has opened for one machine. */
  record Served(String holder, String name) {}

  /**
   * Answers with one share that has not answered yet, if there is one and the new machine has
   * begun.
   */
  boolean answerOnce() {
    List<HeldShare> held = HeldShare.all(turn, record.committees);
    if (held.isEmpty() && !turn.hasSigned()) {
      String names =
          record.needed().stream()
              .map(it -> '"' + it.name() + '"')
              .collect(Collectors.joining(" or "));
      throw Problem.badRequest(
          "your folder holds no share of the committee " + names,
          "run this again with --sheet FILE, or with --sheet - to type your sheet in");
    }
    Optional<HeldShare> next =
        held.stream()
            .filter(this::isDue)
            .findFirst()
            .filter(_ -> record.minutes.isComplete(Step.KEY));
    next.ifPresent(this::answer);
    return next.isPresent();
  }

  private boolean isDue(HeldShare share) {
    Optional<Posted> mine = record.folder.read(Step.ANSWER, share.seat());
    if (mine.isPresent()
        && mine.get().body(Answered.Body.class).binding().index() != share.seat().index()) {
      throw new Problem(
          ProblemType.BAD_SHEET,
          "this sheet is someone else's: your folder has already answered with another",
          "each custodian answers from a folder of their own: make one with `splitpen custodian init`");
    }
    if (mine.isEmpty()
        && record.answers.stream()
            .anyMatch(it ->
                it.body().edition().equals(share.edition())
                    && it.body().publicShares().equals(share.publicShares()))) {
      throw new Problem(
          ProblemType.BAD_SHEET,
          "this sheet is a duplicate: the share of %s has already answered, from another folder"
              .formatted(share.seat().name()),
          "each sheet counts once, so ask another custodian. If its owner did not answer, somebody has a copy: tell the others");
    }
    return mine.isEmpty();
  }

  private void answer(HeldShare share) {
    Kit kit = record.kit();
    LostHolder lost = record.lostHolder(kit, turn.dialogue());
    Identity machine = record.target.identity();
    Path served = turn.me().stateFolder().resolve("served", machine.fingerprint() + ".json");
    requireNotServed(served, lost);
    if (!Edition.of(share.committee()).equals(share.edition())) {
      turn.say(
          "Your sheet is %s: it is from epoch %d, and the kit has \"%s\" at epoch %d. It counts only together with other sheets of epoch %2$d, %d in all."
              .formatted(
                  share.isStale() ? "stale" : "not the kit's edition",
                  share.edition().epoch(),
                  share.committee().name(),
                  share.committee().epoch(),
                  share.threshold()));
    }
    turn.hearPlan();
    turn.say(
        "You answer with the share of %s in \"%s\"."
            .formatted(share.seat().name(), share.committee().name()));
    turn.hearIdentity(
        instruction(lost),
        machine,
        Edition.of(share.committee()).equals(share.edition()) && share.committee().isRehearsal());
    Draft draft = turn.draft(Step.ANSWER, share.seat());
    kit.eachKey(
        "Verifying and answering each backup",
        turn.dialogue(),
        key ->
            lost.labelIn(key)
                .filter(label ->
                    share.committee().keys().stream()
                        .anyMatch(it -> it.publicKey().equals(label.recoveryKey())))
                .ifPresent(label ->
                    draft.enclose(
                        key.commit().key().keyId().hex(),
                        record.minutes.get(Step.KEY, record.target),
                        open(key, label, share))));
    if (!machine.fingerprint().equals(lost.fingerprint())) {
      record
          .folder
          .files()
          .disk()
          .write(served, SERVED.encode(new Served(lost.fingerprint(), lost.name())), true);
    }
    var binding =
        Binding.of(
            share.seat().index(), record.folder.planHash(), turn.me().identity(), share.shares());
    draft.post(
        new Answered.Body(share.edition(), share.threshold(), share.publicShares(), binding),
        record.minutes);
    turn.say(
        "Your part is done: you answered for the backups of \"%s\", so that only the new machine can read your answer. Your share did not leave this computer, and your sheet stays good."
            .formatted(lost.name()));
  }

  private byte[] open(KitKey key, Label label, HeldShare share) {
    try {
      return record
          .restore()
          .answer(
              verified(key, label),
              label.recoveryKey(),
              share.seat().index(),
              share.on(label.curve()));
    } catch (RecoveryFault fault) {
      throw Stops.of(fault, List.of());
    }
  }

  /** Without its proofs a backup could be another holder's ciphertexts under a new label. */
  static Backup verified(KitKey key, Label label) {
    try {
      return Backup.verify(key.backup(label.holder()));
    } catch (RecoveryFault fault) {
      throw Stops.because(
          "the backup that \"%s\" signed for the key %s is forged or damaged: %s"
              .formatted(label.holderName(), key.name(), fault.check().finding()),
          "do not go on with this kit; get one from somewhere else, and tell the other custodians");
    }
  }

  private void requireNotServed(Path file, LostHolder lost) {
    if (Files.exists(file) && !record.target.identity().fingerprint().equals(lost.fingerprint())) {
      Served before = SERVED.decode(SafeFiles.read(file), file);
      if (!before.holder.equals(lost.fingerprint())) {
        throw Stops.because(
            "you have already opened the backups of another holder, \"%s\", for this same machine; it would end up with two shares"
                .formatted(before.name),
            "do not go on. Each holder is restored to a machine of its own, with its own administrator");
      }
    }
  }

  private static String instruction(LostHolder lost) {
    return """
    This is the step that matters most. You are about to give a new machine the shares of the %s "%s", for %d %s. Its backups say that its administrator is: %s.
    1. Call that person yourself, by a route that you already knew, and not one that came with this folder.
    2. Ask whether the machine is really lost.
    3. They run `splitpen identity show` on the new machine's identity.json, and read you its words. Type them below.
    Take them from nobody else, least of all from the other party: it would then have whole keys.\
    """
        .formatted(
            lost.role(),
            lost.name(),
            lost.keys(),
            lost.keys() == 1 ? "key" : "keys",
            lost.contact().isEmpty() ? "(no contact was given)" : lost.contact());
  }
}
