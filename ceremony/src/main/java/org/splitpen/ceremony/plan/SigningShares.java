package org.splitpen.ceremony.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.recovery.RecoveryKey;

/**
 * What a repair gives a lost holder's successor.
 *
 * @param kit the hash of the kit, from which the new machine takes all else about each key
 * @param holder the lost holder's fingerprint
 */
public record SigningShares(String kit, String holder, List<Sharing> keys) {
  /** The helpers are numbers 1 and 2. */
  public static final int TARGET = 3;

  /**
   * One key at one epoch.
   *
   * @param indices in this key, of helper 1, helper 2 and the lost holder
   * @param points Q and every V_j
   */
  public record Sharing(
      String id, String name, int epoch, List<Integer> indices, PublicShares points) {
    public static Sharing of(SharedKey key, List<Integer> indices) {
      return new Sharing(
          key.keyId().hex(),
          key.proposal().keyName(),
          key.proposal().epoch(),
          indices,
          PublicShares.of(key.publicKey(), key.publicShares()));
    }

    /** Of a helper, or of {@link #TARGET}. */
    public int indexOf(int number) {
      return indices.get(number - 1);
    }

    public boolean describes(SharedKey key) {
      return equals(of(key, indices));
    }

    public Optional<RecoveryKey> decode() {
      return points.decode(2);
    }

    private boolean isSound() {
      int holders = points.publicShares().size();
      // The share at index 0 is the private key itself.
      return id.matches("[0-9a-f]{32}")
          && PlanRules.isName(name)
          && holders <= Holder.MAX
          && indices.size() == TARGET
          && Set.copyOf(indices).size() == TARGET
          && indices.stream().allMatch(index -> index >= 1 && index <= holders)
          && decode().isPresent();
    }
  }

  boolean isSound() {
    return Fingerprint.isOne(kit)
        && Fingerprint.isOne(holder)
        && !keys.isEmpty()
        && keys.stream().allMatch(Sharing::isSound)
        && keys.stream().map(Sharing::id).distinct().count() == keys.size();
  }
}
