package org.splitpen.api.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What two parties tell each other of their checkpoints.
 *
 * @param held the receiver's latest checkpoint that the sender keeps
 * @param after the number of the sender's checkpoint that the receiver said it keeps, or 0
 * @param checkpoints the sender's own from there on
 */
public record Exchange(@Nullable Stub held, long after, List<Stub> checkpoints) {
  public static final String PATH = "/v1/checkpoints";
  public static final int MOST_CHECKPOINTS = 500;
}
