package org.splitpen.e2e.faults;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.PublicKeys;

/** The keys that were reported as created, as they were reported. */
final class Keys {
  record Key(String id, String name, String point, PublicKey publicKey) {
    static Key of(KeyView view) {
      try {
        var info =
            new X509EncodedKeySpec(PublicKeys.info(view.curve(), view.publicKey()).getEncoded());
        return new Key(
            view.id(),
            view.name(),
            view.publicKey(),
            KeyFactory.getInstance("EC").generatePublic(info));
      } catch (IOException | GeneralSecurityException e) {
        throw new AssertionError(view.name(), e);
      }
    }
  }

  private final List<Key> all = new CopyOnWriteArrayList<>();
  private final Map<String, Long> epochs = new ConcurrentHashMap<>();
  private final Set<String> ordered = ConcurrentHashMap.newKeySet();
  private volatile Key stopped;

  /** The name for a key that is about to be asked for. */
  synchronized String order() {
    String name = "key-" + ordered.size();
    ordered.add(name);
    return name;
  }

  /** Every name that was asked for, whatever came of it. */
  Set<String> ordered() {
    return Set.copyOf(ordered);
  }

  Key created(KeyView view) {
    Key key = Key.of(view);
    refreshed(view);
    all.add(key);
    return key;
  }

  void refreshed(KeyView view) {
    epochs.merge(view.id(), view.epoch(), Math::max);
  }

  long epochOf(Key key) {
    return epochs.get(key.id);
  }

  /** The one key that the cosigner's administrator has disabled. */
  void stop(Key key) {
    stopped = key;
  }

  Key stopped() {
    return stopped;
  }

  List<Key> all() {
    return List.copyOf(all);
  }

  List<Key> enabled() {
    return all.stream().filter(key -> !key.equals(stopped)).toList();
  }

  /** The first and the newest two. Each costs a link after every restart. */
  List<Key> busy() {
    List<Key> keys = enabled();
    return Stream.concat(Stream.of(keys.getFirst()), keys.reversed().stream().limit(2))
        .distinct()
        .toList();
  }
}
