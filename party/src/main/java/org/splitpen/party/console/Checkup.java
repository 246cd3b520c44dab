package org.splitpen.party.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.profile.Profile;
import org.splitpen.api.status.Outlook;
import org.splitpen.api.status.Outlook.State;
import org.splitpen.api.status.Status;
import org.splitpen.party.access.Act;
import org.splitpen.party.peers.OtherHolder;
import org.splitpen.party.status.Outlooks;
import org.splitpen.party.status.PeerOutlooks;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/** The health of keys, from what this party knows and what each cosigner says at this moment. */
@Component
final class Checkup {
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private static final Health UNPAIRED =
      Health.down(
          "the key's other holder is no longer pinned here",
          "pair the two parties again; after a restore, with --replace");

  private static final Health APART =
      Health.down(
          "the two parties hold different epochs of the key",
          "a refresh ends within a minute; if this lasts, one was restored from an old kit or backup, so see the alarms");

  private final Outlooks outlooks;
  private final OtherHolder otherHolder;
  private final Optional<PeerOutlooks> cosigners;

  Checkup(Outlooks outlooks, Optional<PeerOutlooks> cosigners, OtherHolder otherHolder) {
    this.otherHolder = otherHolder;
    this.outlooks = outlooks;
    this.cosigners = cosigners;
  }

  /** Answers for each of {@code keys}, and asks no peer twice. */
  Function<Key, Health> of(Act act, Status status, List<Key> keys) {
    Map<String, Outlook.Group> own = outlooks.of(keys).byKey();
    Function<State, Health> here = healthAt(Profile.describe(status.role(), status.name()));
    Call call = act.call(PATIENCE);
    var peers = new HashMap<String, Function<Key, Health>>();
    return key -> {
      Health ours =
          key.deleteAt() == null
              ? here.apply(requireNonNull(own.get(key.id())).state())
              : Health.DELETING;
      if (!ours.signs() || ours.equals(Health.BY_CARD)) {
        return ours;
      }
      Health theirs =
          peers.computeIfAbsent(otherHolder.of(key), it -> ask(status, it, call)).apply(key);
      return theirs.equals(Health.READY) ? ours : theirs;
    };
  }

  /** What keeps every key of that peer from signing, if anything does. */
  static Optional<Health> troubleWith(PeerView peer) {
    String who = Profile.describe(peer.role(), peer.name());
    if (peer.refused()) {
      return Optional.of(
          Health.down(
              "%s is refused, since it broke the protocol %d times".formatted(who, peer.faults()),
              "find out why from the alarms, then run splitpen peer clear NAME"));
    }
    if (!peer.reachable()) {
      return Optional.of(
          Health.down(
              "%s is not ready: %s"
                  .formatted(who, requireNonNullElse(peer.trouble(), "it does not answer")),
              "see that it runs; its keys sign again as soon as it is back"));
    }
    return Optional.empty();
  }

  private Function<Key, Health> ask(Status status, String fingerprint, Call call) {
    Optional<PeerView> found =
        status.peers().stream().filter(it -> it.fingerprint().equals(fingerprint)).findAny();
    Optional<Health> trouble = found.map(Checkup::troubleWith).orElse(Optional.of(UNPAIRED));
    if (trouble.isPresent() || cosigners.isEmpty()) {
      return _ -> trouble.orElse(Health.READY);
    }
    try {
      Map<String, Outlook.Group> groups = cosigners.get().of(fingerprint, call).byKey();
      var there = healthAt(Profile.describe(PartyRole.COSIGNER, found.orElseThrow().name()));
      return key -> {
        Outlook.Group group = groups.get(key.id());
        if (group == null) {
          return there.apply(State.NO_SHARE);
        }
        boolean inStep =
            group.epoch() == key.run().epoch() && group.attempt() == key.run().attempt();
        return inStep ? there.apply(group.state()) : APART;
      };
    } catch (Problem problem) {
      return _ -> Health.down(problem.detail(), problem.next());
    }
  }

  private static Function<State, Health> healthAt(String party) {
    var worded = new HashMap<State, Health>();
    return state -> worded.computeIfAbsent(state, _ -> Health.of(state, party));
  }
}
