package org.splitpen.store.setup;

import java.util.HashMap;
import java.util.Map;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.sealing.Run;
import org.splitpen.store.sealing.SealedShares;

/**
 * Every current share of a party, checked against its V_j. They wait in memory between two HSMs,
 * because a module that both may need serves one token at a time.
 */
final class OpenShares implements AutoCloseable {
  private final Map<Run, SecretScalar> shares = new HashMap<>();

  private OpenShares() {}

  static OpenShares of(Store store) {
    var open = new OpenShares();
    try {
      store.read(tables -> tables.keys().all()).forEach(key -> open.add(store, key));
      return open;
    } catch (RuntimeException e) {
      open.close();
      throw e;
    }
  }

  /** Fails unless every share opens, and is right. Returns how many there are. */
  static int check(Store store) {
    try (var open = of(store)) {
      return open.shares.size();
    }
  }

  Map<Run, byte[]> sealIn(SealedShares other) {
    var sealed = new HashMap<Run, byte[]>();
    shares.forEach((run, share) -> sealed.put(run, share.exportTo(it -> other.seal(run, it))));
    return sealed;
  }

  private void add(Store store, Key key) {
    Run run = key.run();
    if (!store.shares().canUnseal(run)) {
      throw unusable(store, key, "its sealing key is missing");
    }
    try {
      Commit commit = store.read(tables -> Stored.commit(tables, run)).orElseThrow();
      int index = key.holders().indexOf(store.identity().fingerprint()) + 1;
      byte[] sealed = store.read(tables -> Stored.sealedShare(tables, key, commit, index));
      SecretScalar share =
          store
              .shares()
              .unseal(run, sealed, it -> SecretScalar.importFrom(commit.proposal().curve(), it));
      shares.put(run, share);
      commit.checkShare(index, share);
    } catch (IllegalStateException _) {
      throw unusable(store, key, "it does not match the key's commit");
    } catch (Problem e) {
      throw unusable(store, key, e.detail());
    }
  }

  private static Problem unusable(Store store, Key key, String reason) {
    return new Problem(
        ProblemType.HSM_UNAVAILABLE,
        "the token \"%s\" does not give the share of the key %s: %s"
            .formatted(store.hsm().tokenLabel(), key.name(), reason),
        "check the HSM; a share that is lost must be restored, or its key deleted, before a move");
  }

  @Override
  public void close() {
    shares.values().forEach(SecretScalar::close);
  }
}
