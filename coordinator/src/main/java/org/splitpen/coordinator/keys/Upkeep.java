package org.splitpen.coordinator.keys;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.keys.Refresh;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.coordinator.keys.Chores.Chore;
import org.splitpen.party.keys.Offerings;
import org.splitpen.protocol.curve.Point;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.committees.PinnedCommittee;
import org.splitpen.store.keys.Key;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The slow work that keys need unasked: missing backups, refreshes that are due, lost material, and
 * copies of chains.
 */
@Component
final class Upkeep {
  private static final Logger log = LoggerFactory.getLogger(Upkeep.class);

  private final Store store;
  private final Reconciler reconciler;
  private final Generator generator;
  private final Backfill backfill;
  private final Cosigners cosigners;
  private final MaterialUpkeep material;
  private final Chores chores;

  Upkeep(
      Store store,
      Reconciler reconciler,
      Generator generator,
      Backfill backfill,
      Cosigners cosigners,
      MaterialUpkeep material,
      Chores chores) {
    this.store = store;
    this.reconciler = reconciler;
    this.generator = generator;
    this.backfill = backfill;
    this.cosigners = cosigners;
    this.material = material;
    this.chores = chores;
  }

  /** Works from what the last round with each cosigner brought, and so needs no haste. */
  @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
  void tendAll() {
    try {
      store.exclusively("upkeep", this::tendEach);
    } catch (Problem e) {
      log.error("cannot look after the keys: {}", e.detail());
    }
  }

  private void tendEach() {
    List<PinnedCommittee> pinned = store.read(tables -> tables.committees().all());
    Map<String, String> chains = store.read(tables -> tables.chains().hashes());
    List<Key> keys = store.read(tables -> tables.keys().all());
    chores.beginPass(keys);
    for (Key key : keys) {
      if (key.deleteAt() == null && !Thread.currentThread().isInterrupted()) {
        chore(key, pinned)
            .or(() -> chainCopy(key, chains.get(key.id())))
            .ifPresent(chore -> chores.attempt(key, "", chore));
        material.tend(key);
      }
    }
  }

  private Optional<Chore> chore(Key key, List<PinnedCommittee> pinned) {
    List<String> others = key.cosigners();
    List<Heard> heard = others.stream().flatMap(it -> reconciler.heard(it).stream()).toList();
    if (heard.size() < others.size()
        || !heard.stream().allMatch(it -> it.runOf(key.id()).equals(Optional.of(key.run())))) {
      return Optional.empty();
    }
    for (int i = 0; i < others.size(); i++) {
      String cosigner = others.get(i);
      if (heard.get(i).hasBackupsOf(key.id()) != key.isBackedUp()) {
        return Optional.of(
            exclusive(
                key,
                fellows -> {
                  if (key.isBackedUp()) {
                    backfill.send(key, cosigner, fellows);
                  } else {
                    backfill.fetch(key, cosigner, fellows);
                  }
                }));
      }
    }
    if (key.isBackedUp()) {
      return isDue(key)
          ? committeesFor(key, pinned, heard).map(it -> refresh(key, it))
          : Optional.empty();
    }
    Optional<List<Point>> committees = committeesFor(key, pinned, heard);
    // Without a backup, only a share that may be stolen is worth a refresh that nobody asked for.
    return key.sharing().refreshDue()
        ? Optional.of(refresh(key, committees.orElse(List.of())))
        : committees.map(it -> exclusive(key, fellows -> backfill.make(key, it, fellows)));
  }

  private Chore refresh(Key key, List<Point> committees) {
    return (fellows, occasion) ->
        generator.refresh(
            key,
            committees,
            new Refresh(null, null, occasion),
            Event.of(Event.PARTY, "key.refresh"),
            fellows.call());
  }

  /**
   * Comes after every other chore, so that a cosigner which refuses it holds none of them up. No
   * chain here leaves the copy alone, since a restored database may only have forgotten it.
   */
  private Optional<Chore> chainCopy(Key key, @Nullable String hash) {
    return key.cosigners().stream()
        .filter(cosigner ->
            reconciler
                .heard(cosigner)
                .filter(it ->
                    hash != null
                        && it.runOf(key.id()).isPresent()
                        && !Objects.equals(it.chainOf(key.id()), hash))
                .isPresent())
        .findFirst()
        .map(cosigner ->
            (fellows, _) -> {
              cosigners
                  .welcome(cosigner)
                  .copyChain(
                      key.id(),
                      store.read(tables -> tables.chains().certificatesOf(key.id())),
                      fellows.call());
              if (!Objects.equals(reconciler.hear(cosigner, key.id()).chainOf(key.id()), hash)) {
                throw new Problem(
                    ProblemType.OUT_OF_STEP,
                    "the cosigner's copy of its certificates still differs",
                    "wait");
              }
            });
  }

  private boolean isDue(Key key) {
    Integer days = store.config().refreshDays();
    return key.sharing().refreshDue()
        || (days != null
            && key.sharing().made().plus(Duration.ofDays(days)).isBefore(Instant.now()));
  }

  /** Empty while an administrator has yet to add or name one, which {@code status} says. */
  private static Optional<List<Point>> committeesFor(
      Key key, List<PinnedCommittee> pinned, List<Heard> heard) {
    try {
      var choice =
          new CommitteeChoice(
              Offerings.curve(key.curve()), pinned, heard.stream().map(Heard::committees).toList());
      return Optional.of(choice.choose(null, key.sharing().recoveryKeys()))
          .filter(it -> !it.isEmpty());
    } catch (Problem _) {
      return Optional.empty();
    }
  }

  private Chore exclusive(Key key, Consumer<RemoteFellows> work) {
    return (fellows, _) -> store.exclusively(key.id(), () -> work.accept(fellows));
  }
}
