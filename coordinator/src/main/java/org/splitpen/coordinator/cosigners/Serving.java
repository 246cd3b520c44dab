package org.splitpen.coordinator.cosigners;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.party.peers.OtherHolder;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/**
 * Which cosigner serves a key: the first of its holders that can. The order is fixed, so asking
 * again never gets round a refusal (docs/cosigners.md).
 */
@Component
public final class Serving implements OtherHolder {
  /** By cosigner, the ids of the keys that it answers for but cannot sign with yet. */
  private final Map<String, Set<String>> behind = new ConcurrentHashMap<>();

  private final Cosigners cosigners;

  Serving(Cosigners cosigners) {
    this.cosigners = cosigners;
  }

  /** If none can, the first, which then says why. */
  @Override
  public String of(Key key) {
    List<String> all = key.cosigners();
    if (all.size() == 1) {
      return all.getFirst();
    }
    // All are looked at, so that all are watched before one is needed.
    List<String> live = all.stream().filter(cosigners::isLive).toList();
    return live.stream()
        .filter(it -> !behindAt(it).contains(key.id()))
        .findFirst()
        .or(() -> live.stream().findFirst())
        .orElse(all.getFirst());
  }

  /** Takes in what a round with this cosigner has shown of the keys that it shares with others. */
  public void hear(String cosigner, List<String> keysBehind) {
    Set<String> keys = ConcurrentHashMap.newKeySet();
    keys.addAll(keysBehind);
    behind.put(cosigner, keys);
  }

  /** What made it look behind may be over, and its refusal must reach the clients. */
  public void hearFailure(String cosigner, Problem problem) {
    if (!Round.decidesNothing(problem)) {
      behind.remove(cosigner);
    }
  }

  /** One request's way through a key's cosigners. */
  public Round round(Key key) {
    return new Round(key);
  }

  /** Asks the cosigner that serves the key, and the next only if that one cannot answer. */
  public <T> T ask(Key key, Call call, Function<Cosigner, T> question) {
    for (Round round = round(key); ; ) {
      try {
        return question.apply(cosigners.welcome(round.cosigner()));
      } catch (Problem problem) {
        if (call.isOver() || !round.movesOn(problem, true, call)) {
          throw problem;
        }
      }
    }
  }

  @Override
  public KeyHealth requireReady(Key key, Call call) {
    return ask(
        key, call, it -> new KeyHealth(it.health(key.id(), call).needsApproval(), it.name()));
  }

  private Set<String> behindAt(String cosigner) {
    return behind.computeIfAbsent(cosigner, _ -> ConcurrentHashMap.newKeySet());
  }

  /** It tries no cosigner twice, and none at all after a refusal. */
  public final class Round {
    private final Key key;
    private final Set<String> tried = new HashSet<>();
    private String cosigner;
    private boolean refused;

    private Round(Key key) {
      this.key = key;
      this.cosigner = of(key);
    }

    public String cosigner() {
      return cosigner;
    }

    /**
     * Goes to another cosigner, if this one's failure decided nothing and it no longer serves.
     *
     * @param last this one would not be asked again
     */
    public boolean movesOn(Problem problem, boolean last, Call call) {
      refused |= !decidesNothing(problem);
      if (refused || key.cosigners().size() == 1) {
        return false;
      }
      if (problem.type().isOfOneReplica()) {
        cosigners.probe(cosigner, call);
      }
      if (cannotServe(problem, last)) {
        behindAt(cosigner).add(key.id());
      }
      tried.add(cosigner);
      Optional<String> next = Optional.of(of(key)).filter(it -> !tried.contains(it));
      cosigner = next.orElse(cosigner);
      return next.isPresent();
    }

    /** Whether a cosigner that may be ready has shown that it cannot sign with this key. */
    private boolean cannotServe(Problem problem, boolean last) {
      return switch (problem.type()) {
        case SUSPENDED, MATERIAL_PENDING -> true;
        // A link also ends when its key is disabled, so being out of step once proves nothing.
        case OUT_OF_STEP -> last;
        case HSM_UNAVAILABLE, STORE_UNAVAILABLE -> last && cosigners.isLive(cosigner);
        default -> false;
      };
    }

    private static boolean decidesNothing(Problem problem) {
      boolean theirs = problem.party().isPresent();
      return switch (problem.type()) {
        case OUT_OF_STEP, PARTY_UNREACHABLE, MATERIAL_PENDING -> true;
        case SUSPENDED -> theirs;
        // It is we who refuse that cosigner.
        case PEER_FAULT, PEER_REFUSED, UNPINNED_HOLDER -> !theirs;
        default -> theirs && problem.type().isOfOneReplica();
      };
    }
  }
}
