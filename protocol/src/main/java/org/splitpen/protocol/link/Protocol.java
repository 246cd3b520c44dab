package org.splitpen.protocol.link;

import org.splitpen.protocol.curve.Curve;

/**
 * A way for two holders of a key to sign ECDSA. To a server it is a name, rounds of opaque bytes,
 * and perhaps material and state for each key. Implementations are found through ServiceLoader.
 */
public interface Protocol extends KeyType {
  /** A batch of OT multiplications has a multiple of this many presignatures. */
  int BATCH_STEP = 8;

  int MAX_BATCH = 1024;
  int MAX_DIGEST_BYTES = 128;
  int MAX_CLIENT_BYTES = 256;

  /** The coordinator's side of opening a link. */
  Turn<CoordinatorLink> open(LinkContext context);

  /** The cosigner's side: a link that awaits the first message of {@link #open}. */
  CosignerLink accept(LinkContext context);

  BatchSizes batchSizes();

  /** The most working memory that one party needs for a batch, its messages included. */
  long batchBytes(Curve curve, int count);
}
