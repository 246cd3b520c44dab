package org.splitpen.alternatives;

import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;

import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Durable;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.MemoryState;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;

/** Keys of three holders, whose last is the cosigner, so that blame is never a default. */
public final class TestKeys {
  public static final SecureRandom RANDOM = Seeded.random(8);

  private static final Map<List<Object>, LocalKey> MADE = new HashMap<>();

  private TestKeys() {}

  /** With its material. It is made once, so a test must leave its state alone. */
  public static synchronized LocalKey of(String protocol, Curve curve) throws ProtocolFailure {
    List<Object> kind = List.of(protocol, curve);
    if (!MADE.containsKey(kind)) {
      LocalKey key = bare(protocol, curve);
      key.makeMaterial(COSIGNER, parts(key, true), parts(key, false), RANDOM);
      MADE.put(kind, key);
    }
    return MADE.get(kind);
  }

  public static LocalKey bare(String protocol, Curve curve) throws ProtocolFailure {
    return LocalHolders.of(curve, protocol, COSIGNER, RANDOM).generate(RANDOM);
  }

  public static List<byte[]> parts(LocalKey key, boolean atCoordinator) {
    return key.protocol()
        .material()
        .map(it -> TestParts.all(it, key.commit().key().curve(), atCoordinator))
        .orElse(List.of());
  }

  /** With a state of its own, as of a new key. */
  public static LinkContext context(LocalKey key, int self) {
    var state =
        new MemoryState(key.protocol().stateRules().map(StateRules::initial).orElse(new byte[0]));
    return key.context(self, COSIGNER, RANDOM)
        .with(new Durable(key.material(self, COSIGNER), state));
  }

  public static LocalLink link(LocalKey key) throws ProtocolFailure {
    return new LocalLink(key.protocol(), context(key, COORDINATOR), context(key, COSIGNER));
  }

  public static Presignature presign(LocalKey key, LocalLink link) throws ProtocolFailure {
    return link.presign(key.protocol().batchSizes().step()).getFirst();
  }

  public static Coins coins() {
    return Coins.fresh(Curve.P256, RANDOM);
  }
}
