package org.splitpen.coordinator.keys;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.peers.Changes;
import org.splitpen.store.sealing.Run;

/**
 * What a cosigner last said of itself.
 *
 * @param keys by id
 * @param committees by id: whether it backs its own shares up to that one
 */
record Heard(
    @Nullable String keysHash,
    Map<String, Changes.HeldKey> keys,
    Set<String> deleted,
    Map<String, Boolean> committees) {
  static final Heard NOTHING = new Heard(null, Map.of(), Set.of(), Map.of());

  Heard after(Changes changes) {
    var pinned = new HashMap<String, Boolean>();
    changes.committees().forEach(it -> pinned.put(it.id(), it.own()));
    if (changes.keys() == null) {
      return new Heard(keysHash, keys, deleted, pinned);
    }
    var held = new HashMap<String, Changes.HeldKey>();
    changes.keys().stream()
        .filter(it -> it.id().matches("[0-9a-f]{32}"))
        .forEach(it -> held.put(it.id(), it));
    return new Heard(
        changes.keysHash(),
        held,
        Set.copyOf(requireNonNullElse(changes.deleted(), List.of())),
        pinned);
  }

  /** With what a question about one key brought. */
  Heard after(Changes changes, String key) {
    Heard news = NOTHING.after(changes);
    Changes.HeldKey held = news.keys.get(key);
    if (Objects.equals(held, keys.get(key))
        && news.deleted.contains(key) == deleted.contains(key)) {
      return new Heard(keysHash, keys, deleted, news.committees);
    }
    var all = new HashMap<>(keys);
    all.compute(key, (_, _) -> held);
    var gone = new HashSet<>(deleted);
    gone.remove(key);
    news.deleted.stream().filter(key::equals).forEach(gone::add);
    return new Heard(null, all, gone, news.committees);
  }

  Optional<Run> runOf(String key) {
    return Optional.ofNullable(keys.get(key)).map(it -> new Run(key, it.epoch(), it.attempt()));
  }

  /** Whether it has yet to get this run's share, or to take the key into service. */
  boolean isBehind(Run run) {
    Changes.HeldKey held = keys.get(run.key());
    return held == null
        ? !deleted.contains(run.key())
        : held.arrived() != null || run.isAbove(runOf(run.key()).orElseThrow());
  }

  boolean hasBackupsOf(String key) {
    Changes.HeldKey held = keys.get(key);
    return held != null && held.backedUp();
  }

  boolean hasMaterialOf(String key) {
    Changes.HeldKey held = keys.get(key);
    return held != null && held.material() != null;
  }

  @Nullable String chainOf(String key) {
    Changes.HeldKey held = keys.get(key);
    return held == null ? null : held.chain();
  }
}
