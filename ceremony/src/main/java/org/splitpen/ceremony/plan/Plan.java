package org.splitpen.ceremony.plan;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.files.Format;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.recovery.RecoveryKey;

/**
 * {@code plan.json}. Its words cover every field.
 *
 * @param name the committee's name, or else the lost holder's
 * @param threshold that of the committee which the ceremony leaves; 0 in a restore
 * @param roster who gets a share, in a setup or a reshare
 * @param helpers who uses a share, in a repair or a reshare, under their present indices
 * @param committee what a repair or a reshare starts from
 * @param target who gets the lost share, in a repair or a restore
 */
public record Plan(
    String id,
    Purpose purpose,
    String name,
    int threshold,
    List<String> curves,
    Instant created,
    Instant expires,
    List<Member> roster,
    List<Member> helpers,
    @Nullable Basis committee,
    @Nullable Identity target,
    @Nullable Repair repair,
    @Nullable Restore restore) {
  public static final int MOST_CUSTODIANS = RecoveryKey.MAX_SIZE;

  /** Room for a repair of 10,000 keys. */
  public static final int LARGEST_BYTES = 32 << 20;

  public static final Format<Plan> FORMAT =
      new Format<>(
          "plan", 1, Plan.class, "get the folder again from its organiser, or plan a new ceremony");

  /** A committee at one epoch. */
  public record Basis(String hash, int epoch, int threshold, List<PublicShares> keys) {}

  /** Whose share is repaired, and under which scheme. {@code shares} is there for a holder. */
  public record Repair(int index, String name, String commitment, @Nullable SigningShares shares) {}

  /** The kit's hash, the lost holder's fingerprint, and the hashes of the committees needed. */
  public record Restore(String kit, String holder, List<String> committees) {}

  public static Plan decode(byte[] json, Object origin) {
    return FORMAT.decode(json, origin).verified(origin);
  }

  /** This plan, if it is one that can be carried out. */
  public Plan verified(Object origin) {
    PlanRules.flaw(this)
        .ifPresent(flaw -> {
          throw FORMAT.damaged(origin, flaw);
        });
    PlanRules.identities(this).forEach(it -> it.verified("an identity in " + origin));
    return this;
  }

  public String hash() {
    return Statements.hash("plan", this);
  }

  public String words() {
    return Words.of(hash());
  }

  /** What is repaired, if it is a holder's. */
  public Optional<SigningShares> signingShares() {
    return Optional.ofNullable(repair).map(Repair::shares);
  }

  /** What each step is done for, once each: the curves, or the ids of a holder's keys. */
  public List<String> sharings() {
    return signingShares()
        .map(it -> it.keys().stream().map(SigningShares.Sharing::id).toList())
        .orElse(curves);
  }

  public List<Curve> onCurves() {
    return curves.stream().map(id -> Curve.named(id).orElseThrow()).toList();
  }

  /** The hashes of the committees that it starts from. */
  public List<String> committees() {
    if (restore != null) {
      return restore.committees;
    }
    return committee == null ? List.of() : List.of(committee.hash);
  }

  /** The epoch of the committee that a setup or a reshare makes. */
  public int newEpoch() {
    return committee == null ? 1 : committee.epoch + 1;
  }
}
