package org.splitpen.ceremony.repair;

import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.kit.KitKey;
import org.splitpen.ceremony.plan.SigningShares;
import org.splitpen.ceremony.restore.Target;
import org.splitpen.ceremony.turn.Ceremony;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.recovery.repair.CommitmentScheme;
import org.splitpen.recovery.repair.Repair;

/** A lost holder's share of each key that it had with both helpers, which ends in a new HSM. */
record HolderShares(CeremonyFolder folder, SigningShares planned, Seat target) implements Subject {
  /** The new machine's receipt: how many shares it has sealed. */
  record Sealed(int keys) {}

  @Override
  public List<Seat> helpers() {
    return folder.plan().helpers().stream().map(Seat::helper).toList();
  }

  @Override
  public List<Repair> repairs(byte[] plan, CommitmentScheme scheme) {
    return planned.keys().stream()
        .map(key -> new Repair(plan, scheme, key.decode().orElseThrow(), key.indices()))
        .toList();
  }

  @Override
  public boolean seat(Turn turn) {
    return false;
  }

  @Override
  public void prepare(Turn turn, Seat me) {
    if (me.equals(target)) {
      eachKey(turn, "Checking the kit against the plan", (_, _) -> {});
      turn.say(
          "Each helper's administrator will call you for this machine's words, which are: "
              + Words.of(target.identity().fingerprint()));
    } else {
      as(Survivor.class, turn).requireMayHelp(folder.plan());
    }
  }

  @Override
  public void beforeMasks(Turn turn, List<Seat> others) {
    as(Survivor.class, turn).requireMayHelp(folder.plan());
  }

  @Override
  public IntFunction<SecretScalar> shares(Turn turn, Seat me) {
    Survivor survivor = as(Survivor.class, turn);
    return place -> survivor.share(folder.plan(), place);
  }

  @Override
  public void beforeSending(Turn turn) {
    turn.hearIdentity(
        "The new machine and either helper will make these keys together. Call the administrator of the lost \"%s\", on a number that you already knew, and not the other helper's. They run `splitpen identity show` on the new machine's identity.json, and read you its words."
            .formatted(folder.plan().name()),
        target.identity(),
        false);
    as(Survivor.class, turn).recordHelp(folder.plan());
  }

  @Override
  public Object keep(Turn turn, List<SecretScalar> shares) {
    Target machine = as(Target.class, turn);
    eachKey(
        turn,
        "Sealing each share",
        (key, place) -> machine.install(key, lostIndex(place), shares.get(place)));
    return new Sealed(shares.size());
  }

  @Override
  public void checkReceipt(Posted receipt) {
    receipt.require(receipt.body(Sealed.class).keys == planned.keys().size());
  }

  @Override
  public void finish(Turn turn, Posted receipt) {
    int keys = planned.keys().size();
    turn.say(
        "The shares of \"%s\" are repaired and sealed in this machine's HSM, for %d %s. Each matches its public share. The keys stay disabled here until you enable them."
            .formatted(folder.plan().name(), keys, keys == 1 ? "key" : "keys"));
  }

  @Override
  public void dismiss(Turn turn) {
    throw Stops.stranger(
        turn.me().identity(), "give the folder of one of its two helpers, or of the new machine");
  }

  @Override
  public Optional<Committee> result(Posted receipt) {
    return Optional.empty();
  }

  @Override
  public String lastTask() {
    return "put each share together and seal it, on the new machine";
  }

  @Override
  public Ceremony.Findings findings() {
    return new Ceremony.Findings(
        List.of(
            "That holds for every key of the plan, %d in all.".formatted(planned.keys().size())),
        List.of(
            "The new machine says that it sealed the right share of each. The parts are encrypted, so nobody else can check them.",
            "A repair revokes nothing. The lost holder's shares count until their keys are refreshed."));
  }

  private int lostIndex(int place) {
    return planned.keys().get(place).indexOf(SigningShares.TARGET);
  }

  /** Each planned key as the kit has it. One is in memory at a time. */
  private void eachKey(Turn turn, String work, ObjIntConsumer<KitKey> action) {
    Kit kit = folder.kit(planned.kit());
    var entries = new HashMap<String, KitList.Entry>();
    kit.entries().forEach(entry -> entries.put(entry.id(), entry));
    for (int place = 0; place < planned.keys().size(); place++) {
      SigningShares.Sharing sharing = planned.keys().get(place);
      KitKey key =
          Optional.ofNullable(entries.get(sharing.id()))
              .map(kit::key)
              .filter(it -> sharing.describes(it.commit().key()) && isLost(it, sharing))
              .orElseThrow(() ->
                  Stops.because(
                      "the plan and its kit disagree on the key " + sharing.name(),
                      "do not take part; ask the organiser for a new plan"));
      action.accept(key, place);
      turn.dialogue().progress(work, place + 1, planned.keys().size());
    }
  }

  private boolean isLost(KitKey key, SigningShares.Sharing sharing) {
    Identity lost = key.identities().get(sharing.indexOf(SigningShares.TARGET) - 1);
    return lost.fingerprint().equals(planned.holder())
        && lost.kind().equals(target.identity().kind());
  }

  private static <T> T as(Class<T> kind, Turn turn) {
    if (!kind.isInstance(turn.me())) {
      throw Stops.stranger(turn.me().identity(), "this repair is among parties, not custodians");
    }
    return kind.cast(turn.me());
  }
}
