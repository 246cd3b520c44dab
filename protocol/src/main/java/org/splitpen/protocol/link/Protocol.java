package org.splitpen.protocol.link;

import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.curve.Curve;

/**
 * A way for two holders of a key to sign. To a server it is a name, rounds of opaque bytes, and
 * perhaps material and state for each key. Implementations are found through ServiceLoader.
 */
public interface Protocol {
  /** A batch of OT multiplications has a multiple of this many presignatures. */
  int BATCH_STEP = 8;

  int MAX_BATCH = 1024;
  int MAX_DIGEST_BYTES = 128;
  int MAX_CLIENT_BYTES = 256;

  String name();

  default boolean isExperimental() {
    return false;
  }

  default List<Curve> curves() {
    return List.of(Curve.values());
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

  /** The coordinator's side of opening a link. */
  Turn<CoordinatorLink> open(LinkContext context);

  /** The cosigner's side: a link that awaits the first message of {@link #open}. */
  CosignerLink accept(LinkContext context);

  BatchSizes batchSizes();

  /** The most working memory that one party needs for a batch, its messages included. */
  long batchBytes(Curve curve, int count);
}
