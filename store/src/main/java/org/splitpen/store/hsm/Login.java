package org.splitpen.store.hsm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.hsm.Cryptoki.Op;

/** One stretch of being logged in to a token: its sessions, and the handles that it has learnt. */
final class Login {
  private static final Map<Long, String> MECHANISMS =
      Map.of(
          Ck.CKM_EC_KEY_PAIR_GEN, "CKM_EC_KEY_PAIR_GEN",
          Ck.CKM_ECDSA, "CKM_ECDSA",
          Ck.CKM_AES_KEY_GEN, "CKM_AES_KEY_GEN");

  final Cryptoki.TokenInfo token;
  final boolean hasOnlyEcb;
  // SoftHSM searches linearly, so the keys are listed once.
  final ConcurrentSkipListMap<String, Long> sealingKeys = new ConcurrentSkipListMap<>();

  private final Map<String, Long> signingKeys = new ConcurrentHashMap<>();
  private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
  private final Cryptoki module;

  Login(Cryptoki module, HsmAddress address, byte[] pin) {
    this.module = module;
    this.token = onlyToken(module, address);
    MECHANISMS.forEach(this::requireMechanism);
    hasOnlyEcb = !offers(Ck.CKM_AES_CBC);
    if (hasOnlyEcb) {
      requireMechanism(Ck.CKM_AES_ECB, "CKM_AES_CBC or CKM_AES_ECB");
    }
    var session = new Session(module, token.slot());
    session.login(Ck.CKU_USER, pin);
    relist(session);
    idle.push(session);
  }

  /** Asks only for the labels of new handles. Returns how many keys there are. */
  int relist(Session session) {
    // Copied first, so that a key which this process makes meanwhile is not forgotten.
    Map<String, Long> before = new HashMap<>(sealingKeys);
    Set<Long> present = Set.copyOf(session.find(Map.of(Ck.CKA_CLASS, Ck.CKO_SECRET_KEY)));
    Set<Long> known = Set.copyOf(before.values());
    before.forEach((label, key) -> {
      if (!present.contains(key)) {
        sealingKeys.remove(label, key);
      }
    });
    for (long key : present) {
      if (!known.contains(key)) {
        // Another process may still be writing it.
        labelOf(session, key)
            .filter(label -> !label.isEmpty())
            .ifPresent(label -> sealingKeys.put(label, key));
      }
    }
    return present.size();
  }

  private static Optional<String> labelOf(Session session, long key) {
    try {
      return Optional.of(new String(session.attribute(key, Ck.CKA_LABEL), UTF_8));
    } catch (Cryptoki.Failure e) {
      // A replica has just destroyed it.
      if (e.returnValue == Ck.CKR_OBJECT_HANDLE_INVALID) {
        return Optional.empty();
      }
      throw e;
    }
  }

  <T> T inSession(Function<Session, T> work) {
    Session reused = idle.poll();
    Session session = reused != null ? reused : new Session(module, token.slot());
    try {
      return work.apply(session);
    } finally {
      idle.push(session);
    }
  }

  long sealingKey(Session session, String label) {
    return sealingKeys.computeIfAbsent(label, _ -> find(session, Ck.CKO_SECRET_KEY, label));
  }

  long signingKey(Session session, String label) {
    return signingKeys.computeIfAbsent(label, _ -> find(session, Ck.CKO_PRIVATE_KEY, label));
  }

  private long find(Session session, long objectClass, String label) {
    List<Long> found = session.find(Map.of(Ck.CKA_CLASS, objectClass, Ck.CKA_LABEL, label));
    if (found.size() != 1) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          (found.isEmpty()
                  ? "the token \"%s\" does not have this party's key %s"
                  : "the token \"%s\" has more than one key labelled %s")
              .formatted(token.label(), label),
          "check that it is the HSM that this party was made with");
    }
    return found.getFirst();
  }

  private boolean offers(long mechanism) {
    try (var memory = new Scratch()) {
      module.call(Op.C_GetMechanismInfo, token.slot(), mechanism, memory.longs(0, 0, 0).address());
      // SoftHSM describes even a mechanism that its settings forbid.
      return module.mechanisms(token.slot()).contains(mechanism);
    } catch (Cryptoki.Failure _) {
      return false;
    }
  }

  private void requireMechanism(long mechanism, String name) {
    if (!offers(mechanism)) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          "the token \"%s\" does not offer %s".formatted(token.label(), name),
          "enable that mechanism, or use another token");
    }
  }

  // The PIN is tried on one token only: a wrong one could lock somebody else's.
  private static Cryptoki.TokenInfo onlyToken(Cryptoki module, HsmAddress address) {
    var matches = module.tokens().stream().filter(address::matches).toList();
    if (matches.size() != 1) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          "the HSM has %s token %s"
              .formatted(matches.isEmpty() ? "no" : "more than one", address.describe()),
          "check that it is attached, and that its URI names it by label or serial number");
    }
    return matches.getFirst();
  }
}
