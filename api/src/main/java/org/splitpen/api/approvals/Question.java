package org.splitpen.api.approvals;

import org.jspecify.annotations.Nullable;

/**
 * A coordinator asks whether a signature would be allowed, before it spends a presignature.
 *
 * @param client who asked, on the coordinator's word
 */
public record Question(String digest, String client, @Nullable String signedRequest) {
  /**
   * What a cosigner answers, unless it refuses.
   *
   * @param needsApproval its policy for the key has approvals
   * @param waitingFor what is still missing, if anything is
   */
  public record Answer(boolean needsApproval, @Nullable String waitingFor) {}
}
