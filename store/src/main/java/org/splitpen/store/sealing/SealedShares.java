package org.splitpen.store.sealing;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.store.hsm.Hsm;

/** This holder's shares, each under its own HSM key and bound to its key, holder and run. */
public final class SealedShares {
  private final Hsm hsm;
  private final Sealer sealer;
  private final Labels labels;
  private final String holder;
  private final boolean shared;
  private final Object listing = new Object();
  private volatile Call listed = Call.within(Duration.ZERO);

  /** {@code shared}: replicas make and destroy keys in the same HSM. */
  public SealedShares(Hsm hsm, Labels labels, String holderFingerprint, boolean shared) {
    this.shared = shared;
    this.hsm = hsm;
    this.sealer = new Sealer(hsm);
    this.labels = labels;
    this.holder = holderFingerprint;
  }

  /** The highest run of that key that the HSM knows. Unlike the database's, it cannot go back. */
  public Optional<Run> highest(String keyId) {
    catchUp();
    return runsOf(keyId).max(Run.ORDER);
  }

  /** Every run that has a sealing key. */
  public List<Run> all() {
    catchUp();
    return runsUnder(labels.any()).toList();
  }

  public synchronized byte[] seal(Run run, byte[] share) {
    highest(run.key())
        .filter(it -> !run.isAbove(it))
        .ifPresent(it -> {
          throw alreadyReached(it);
        });
    return sealer.seal(labels.share(run), binding(run), share);
  }

  /** Seals a share that a ceremony gave back, under the run's key if a first try has left one. */
  public synchronized byte[] sealRestored(Run run, byte[] share) {
    return canUnseal(run)
        ? sealer.sealAgain(labels.share(run), binding(run), share)
        : seal(run, share);
  }

  public static Problem alreadyReached(Run highest) {
    return new Problem(
        ProblemType.OUT_OF_STEP,
        "this holder has already reached %s of key %s".formatted(highest, highest.key()),
        "start a run above that one");
  }

  public boolean canUnseal(Run run) {
    // A list of keys asks this of each, and the HSM's search is linear.
    if (runsOf(run.key()).noneMatch(run::equals) && listed.isOver()) {
      catchUp();
    }
    return runsOf(run.key()).anyMatch(run::equals);
  }

  public <T> T unseal(Run run, byte[] sealed, Function<byte[], T> use) {
    return sealer.unseal(labels.share(run), binding(run), sealed, use);
  }

  /** Under the key that seals the run's share, which must exist. */
  public byte[] sealMaterial(Run run, String peer, byte[] material) {
    return sealer.sealAgain(labels.share(run), materialBinding(run, peer), material);
  }

  public <T> T unsealMaterial(Run run, String peer, byte[] sealed, Function<byte[], T> use) {
    return sealer.unseal(labels.share(run), materialBinding(run, peer), sealed, use);
  }

  /** Once a run is stored as committed, its key's earlier shares must never open again. */
  public void destroyBelow(List<Run> committed) {
    catchUp();
    committed.stream()
        .flatMap(run -> runsOf(run.key()).filter(run::isAbove))
        .map(labels::share)
        .forEach(hsm::destroy);
  }

  public void destroyAll(List<String> keyIds) {
    catchUp();
    keyIds.stream().flatMap(this::runsOf).map(labels::share).forEach(hsm::destroy);
  }

  private void catchUp() {
    if (shared) {
      // One at a time, so that the HSM's other threads stay free.
      synchronized (listing) {
        hsm.relist();
        listed = Call.within(Duration.ofSeconds(1));
      }
    }
  }

  private Stream<Run> runsOf(String keyId) {
    return runsUnder(labels.sharesOf(keyId));
  }

  private Stream<Run> runsUnder(String prefix) {
    return hsm.sealingKeys(prefix).stream().flatMap(it -> labels.runOf(it).stream());
  }

  private Map<String, ?> materialBinding(Run run, String peer) {
    var fields = new HashMap<String, Object>(binding(run));
    fields.put("material", peer);
    return fields;
  }

  private Map<String, ?> binding(Run run) {
    return Map.of(
        "key", run.key(), "holder", holder, "epoch", run.epoch(), "attempt", run.attempt());
  }
}
