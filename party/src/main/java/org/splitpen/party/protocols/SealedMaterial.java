package org.splitpen.party.protocols;

import java.util.Optional;
import java.util.function.Function;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.protocol.link.MaterialSource;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.sealing.Run;

/**
 * This holder's material for one run and fellow holder, as it was stored when this was made. It is
 * sealed by the run's HSM key, and so ends with the share.
 */
public final class SealedMaterial implements MaterialSource {
  private final Store store;
  private final Run run;
  private final String peer;
  private final Optional<byte[]> sealed;

  public SealedMaterial(Store store, Run run, String peer) {
    this.store = store;
    this.run = run;
    this.peer = peer;
    this.sealed = store.read(tables -> tables.protocolStates().material(run, peer));
  }

  /** Seals and stores the material, and wipes it. */
  public static void keep(Store store, Run run, String peer, byte[] material) {
    try (var secrets = new Secrets()) {
      byte[] sealed = store.shares().sealMaterial(run, peer, secrets.own(material));
      store.change(tables -> {
        if (!tables.runs().state(run).equals(Optional.of(Runs.State.PENDING))) {
          KeyAccess.requireRun(tables, run);
        }
        tables.protocolStates().setMaterial(run, peer, sealed);
      });
    }
  }

  public static boolean isNeeded(Key key) {
    return Protocols.named(key.protocol()).flatMap(Protocol::material).isPresent();
  }

  public static boolean isMissing(Tables tables, Key key) {
    return isNeeded(key) && !tables.protocolStates().hasMaterial(key.run());
  }

  public static Problem lacking(String detail) {
    return new Problem(
        ProblemType.MATERIAL_PENDING,
        detail + ", as after a restore",
        "try again in a minute; the coordinator has it made again, and its log says how that goes");
  }

  public boolean exists() {
    return sealed.isPresent();
  }

  /** For material that the other holder no longer has. */
  public void drop() {
    sealed.ifPresent(
        it -> store.change(tables -> tables.protocolStates().dropMaterial(run.key(), it)));
  }

  @Override
  public <T> T open(Function<byte[], T> use) {
    try {
      byte[] bytes = sealed.orElseThrow(() -> lacking("the key's material is missing"));
      return store.shares().unsealMaterial(run, peer, bytes, use);
    } catch (Problem e) {
      // A refresh may have destroyed it a moment ago, and then the caller tries the new epoch.
      store.read(tables -> KeyAccess.requireRun(tables, run));
      throw e;
    }
  }
}
