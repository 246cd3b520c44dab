package org.splitpen.protocol.link;

import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.curve.Curve;

/**
 * What {@code key create --protocol} names: all that making, keeping and refreshing a key need to
 * know.
 */
public interface KeyType {
  String name();

  default boolean isExperimental() {
    return false;
  }

  default List<Curve> curves() {
    return List.of(Curve.values());
  }

  default int mostHolders() {
    return Holder.MAX;
  }

  /**
   * Loads its native libraries now, and not at first use.
   *
   * @throws org.splitpen.protocol.ffi.MissingLibrary saying what to install
   */
  default void load(Curve curve) {
    curve.load();
  }

  default Optional<Material> material() {
    return Optional.empty();
  }

  default Optional<StateRules> stateRules() {
    return Optional.empty();
  }

  /** The one other protocol that a refresh may give its keys. */
  default Optional<String> successor() {
    return Optional.empty();
  }
}
