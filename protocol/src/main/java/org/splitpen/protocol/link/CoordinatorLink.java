package org.splitpen.protocol.link;

import java.util.List;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.secret.Wipeable;

/**
 * The coordinator's end of a link. It is thread-safe, lives only in memory, and closes itself
 * before any {@link org.splitpen.protocol.PeerFault} leaves it.
 */
public interface CoordinatorLink extends Wipeable {
  /**
   * Begins a batch. Several may run at once; the cosigner keeps {@link
   * CosignerLink#MAX_OPEN_BATCHES}.
   *
   * @param count one that {@link Protocol#batchSizes} allows
   * @throws OutOfStep if the link is closed, or the memory budget refuses
   */
  Turn<List<Presignature>> presign(int count) throws OutOfStep;

  boolean isOpen();

  /** Wipes the link, with its batches and presignatures. */
  @Override
  void close();
}
