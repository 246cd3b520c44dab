package org.splitpen.ceremony.restore;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.kit.KitKey;
import org.splitpen.ceremony.turn.Progress;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.curve.Point;
import org.splitpen.recovery.RecoveryKey;
import org.splitpen.recovery.backup.Label;

/**
 * A holder, as its own signed backups describe it.
 *
 * @param committees those that its backups were made to
 */
public record LostHolder(
    String fingerprint,
    String name,
    String contact,
    PartyRole role,
    int keys,
    List<Committee> committees) {
  /** Reads every label, and refuses a target that must not have this holder's shares. */
  public static LostHolder in(Kit kit, String fingerprint, Identity target, Progress progress) {
    var labels = new Labels(fingerprint, target);
    kit.eachKey(
        "Checking whose backups these are", progress, key -> key.labels().forEach(labels::take));
    Label first = labels.first;
    if (first == null) {
      throw Stops.because(
          "the kit has no backup from the holder that the plan names", "plan the restore again");
    }
    var committees =
        kit.committees().stream()
            .filter(it ->
                it.keys().stream()
                    .map(RecoveryKey::publicKey)
                    .anyMatch(labels.recoveryKeys::contains))
            .toList();
    return new LostHolder(
        fingerprint, first.holderName(), first.contact(), roleOf(first), labels.count, committees);
  }

  Optional<Label> labelIn(KitKey key) {
    return key.labels().stream()
        .filter(label -> label.author().fingerprint().equals(fingerprint))
        .findFirst();
  }

  private static PartyRole roleOf(Label label) {
    return label.holder() == Holder.COORDINATOR ? PartyRole.COORDINATOR : PartyRole.COSIGNER;
  }

  private static final class Labels {
    private final String lost;
    private final Identity target;
    private final Set<Point> recoveryKeys = new HashSet<>();
    private @Nullable Label first;
    private int count;

    Labels(String lost, Identity target) {
      this.lost = lost;
      this.target = target;
    }

    void take(Label label) {
      String author = label.author().fingerprint();
      if (!author.equals(lost)) {
        if (author.equals(target.fingerprint())) {
          throw Stops.because(
              "the \"new machine\" is %s, another holder in this kit, and would end up with two shares"
                  .formatted(label.holderName()),
              "do not go on, and tell the lost holder's administrator. A restore goes to a newly initialised machine");
        }
        return;
      }
      first = first == null ? label : first;
      if (!label.holderName().equals(first.holderName())
          || !label.contact().equals(first.contact())) {
        throw Stops.because(
            "the lost holder's backups disagree on its name or contact: \"%s\" (%s) and \"%s\" (%s)"
                .formatted(
                    first.holderName(), first.contact(), label.holderName(), label.contact()),
            "do not go on: these never change for one identity. Get a kit from somewhere else");
      }
      if (!roleOf(label).toString().equals(target.kind())) {
        throw Stops.because(
            "%s was a %s, and the new machine is a %s"
                .formatted(label.holderName(), roleOf(label), target.kind()),
            "initialise the new machine with `splitpen %s init`, and plan the restore again"
                .formatted(roleOf(label)));
      }
      recoveryKeys.add(label.recoveryKey());
      count++;
    }
  }
}
