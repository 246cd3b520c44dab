package org.splitpen.protocol.memory;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.link.Durable;
import org.splitpen.protocol.link.KeyState;
import org.splitpen.protocol.link.KeyType;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.MemoryMaterial;
import org.splitpen.protocol.link.MemoryState;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.ShareSource;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.secret.Wipeable;

/** A throwaway key, all of whose shares are in this process. */
public final class LocalKey implements Wipeable {
  private final Map<List<Integer>, MemoryMaterial> materials = new ConcurrentHashMap<>();
  private final Commit commit;
  private final List<SecretScalar> shares;
  private final KeyState state;

  LocalKey(Commit commit, List<SecretScalar> shares) {
    this.commit = commit;
    this.shares = shares;
    this.state =
        new MemoryState(
            Protocols.type(commit.proposal().protocol())
                .flatMap(KeyType::stateRules)
                .map(StateRules::initial)
                .orElse(new byte[0]));
  }

  public static LocalKey generate(Curve curve, int holders, SecureRandom random)
      throws ProtocolFailure {
    return LocalHolders.of(curve, holders, random).generate(random);
  }

  /**
   * Makes the material, if its protocol has any, from each holder's parts.
   *
   * @return the bytes that crossed
   */
  public long makeMaterial(
      int cosigner, List<byte[]> ofCoordinator, List<byte[]> ofCosigner, SecureRandom random)
      throws ProtocolFailure {
    var traffic = new AtomicLong();
    Material material = protocol().material().orElse(null);
    if (material != null) {
      Turn<byte[]> offer = material.offer(context(COORDINATOR, cosigner, random), ofCoordinator);
      LocalLink.Peer peer =
          message -> {
            Material.Answer answer =
                material.answer(context(cosigner, cosigner, random), ofCosigner, message);
            material(cosigner, cosigner).keep(answer.material());
            traffic.addAndGet((long) message.length + answer.reply().length);
            return answer.reply();
          };
      material(COORDINATOR, cosigner).keep(LocalLink.drive(offer, peer));
    }
    return traffic.get();
  }

  public Commit commit() {
    return commit;
  }

  public Protocol protocol() {
    return Protocols.named(commit.proposal().protocol()).orElseThrow();
  }

  public ShareSource share(int index) {
    return shares.get(index - 1)::secretCopy;
  }

  public MemoryMaterial material(int self, int cosigner) {
    return materials.computeIfAbsent(List.of(self, cosigner), _ -> new MemoryMaterial());
  }

  /** What holder {@code self} brings to the link between the coordinator and {@code cosigner}. */
  public LinkContext context(int self, int cosigner, SecureRandom random) {
    return new LinkContext(commit.key(), cosigner, share(self), random)
        .with(new Durable(material(self, cosigner), state));
  }

  @Override
  public void close() {
    shares.forEach(SecretScalar::close);
    materials.values().forEach(MemoryMaterial::close);
  }
}
