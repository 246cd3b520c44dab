package org.splitpen.ceremony.repair;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.splitpen.ceremony.committee.Binding;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.committee.Receipt;
import org.splitpen.ceremony.custodian.Holding;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.turn.Ceremony;
import org.splitpen.ceremony.turn.Helpers;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.recovery.repair.CommitmentScheme;
import org.splitpen.recovery.repair.Repair;

/** A custodian's share of the recovery key on each curve, which ends on a new sheet. */
final class CustodianShare implements Subject {
  /** The target's receipt. Its binding proves to anyone that the share is back. */
  record Repaired(Receipt receipt, Binding binding) {}

  private final String planHash;
  private final Helpers helpers;
  private final Committee committee;
  private final Seat target;

  CustodianShare(CeremonyFolder folder, Minutes minutes, Seat target) {
    this.planHash = folder.planHash();
    this.helpers = new Helpers(folder, minutes);
    this.committee = helpers.committee();
    this.target = target;
    requireRightTarget(committee, helpers.seats(), target);
  }

  /** The share must go to the person whose it is, and nobody may end up with two. */
  static void requireRightTarget(Committee committee, List<Seat> helpers, Seat target) {
    if (!committee.member(target.index()).name().equals(target.name())) {
      throw Stops.because(
          "the plan says that it repairs %s's share, but asks for %s's"
              .formatted(target.name(), committee.member(target.index()).name()),
          "do not take part; tell the other custodians");
    }
    var known =
        Stream.concat(committee.members().stream(), committee.plan().roster().stream())
            .map(Seat::custodian);
    Stream.concat(known, helpers.stream())
        .filter(other -> other.index() != target.index() && other.is(target.identity()))
        .findFirst()
        .ifPresent(other -> {
          throw Stops.because(
              "%s's share would go to %s, who has one already"
                  .formatted(target.name(), other.name()),
              "plan the repair with an identity of %s's own".formatted(target.name()));
        });
  }

  @Override
  public List<Seat> helpers() {
    return helpers.seats();
  }

  @Override
  public List<Repair> repairs(byte[] plan, CommitmentScheme scheme) {
    return committee.keys().stream()
        .map(key -> new Repair(plan, scheme, key, helpers.indices(), target.index()))
        .toList();
  }

  @Override
  public boolean seat(Turn turn) {
    return helpers.seat(turn);
  }

  @Override
  public void prepare(Turn turn, Seat me) {
    if (me.equals(target)) {
      turn.custodian().shares().requireRoomFor(Holding.in(committee, me.index()));
      turn.recognise(committee);
    } else {
      helpers.shares(turn, me);
    }
  }

  @Override
  public void beforeMasks(Turn turn, List<Seat> others) {
    // Whoever has a sheet can bind an identity to it, so only the signed roster vouches for one.
    others.stream()
        .filter(seat -> !seat.is(committee.plan().roster().get(seat.index() - 1).identity()))
        .forEach(seat -> turn.hearFromOwner(seat, committee));
  }

  @Override
  public IntFunction<SecretScalar> shares(Turn turn, Seat me) {
    List<SecretScalar> shares = helpers.shares(turn, me);
    return place -> shares.get(place).secretCopy();
  }

  @Override
  public void beforeSending(Turn turn) {
    turn.hearFromOwner(target, committee);
  }

  @Override
  public Object keep(Turn turn, List<SecretScalar> shares) {
    turn.custodian().shares().keep(Holding.in(committee, target.index()), shares);
    turn.say(
        "The helpers' parts add up to exactly your share. It is in your folder, under your passphrase.");
    return new Repaired(
        turn.handOver(committee, target.index()),
        Binding.of(target.index(), planHash, target.identity(), shares));
  }

  @Override
  public void checkReceipt(Posted receipt) {
    var repaired = receipt.body(Repaired.class);
    Binding binding = repaired.binding;
    if (!repaired.receipt.isBy(target.identity(), committee.hash())
        || binding.index() != target.index()
        || !target.is(binding.identity())
        || !binding.plan().equals(planHash)
        || !binding.holds(committee.keys())) {
      throw Stops.proven(target, "gave a receipt that does not prove the repaired share");
    }
  }

  @Override
  public void finish(Turn turn, Posted receipt) {
    turn.putSheetAway(committee.hash(), receipt.body(Repaired.class).receipt);
  }

  @Override
  public void dismiss(Turn turn) {
    helpers.dismiss(turn);
  }

  @Override
  public Optional<Committee> result(Posted receipt) {
    Binding repaired = receipt.body(Repaired.class).binding;
    return Optional.of(
        committee.bound(
            Stream.concat(helpers.bindings().stream(), Stream.of(repaired))
                .filter(binding -> !committee.member(binding.index()).is(binding.identity()))
                .toList()));
  }

  @Override
  public String lastTask() {
    return "put the share together, print the sheet and type it back";
  }

  @Override
  public Ceremony.Findings findings() {
    return new Ceremony.Findings(
        List.of(
            "The identity that the plan names for %s holds that share, on every curve."
                .formatted(target.name()),
            "The committee's keys, epoch and other sheets are unchanged."),
        List.of(
            "A repair revokes nothing. If %s's old sheet or folder was stolen, it still counts as a share."
                .formatted(target.name())));
  }
}
