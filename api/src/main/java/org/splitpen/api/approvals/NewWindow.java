package org.splitpen.api.approvals;

import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.Times;
import org.splitpen.api.policy.SignedRequest;

/** A request for {@code count} signatures within {@code seconds} of its approval. */
public record NewWindow(
    int count, int seconds, String reason, @Nullable String pin, @Nullable String signedRequest) {

  /** This, if it is within the limits. */
  public NewWindow checked() {
    if (count < 1 || count > Limits.WINDOW_SIGNATURES) {
      throw Problem.badRequest(
          "a window has 1 to %d signatures".formatted(Limits.WINDOW_SIGNATURES),
          "give a count in that range");
    }
    if (seconds < 1 || seconds > Limits.WINDOW.toSeconds()) {
      throw Problem.badRequest(
          "a window lasts from 1s to " + Times.show(Limits.WINDOW), "give a length in that range");
    }
    Names.checked("the reason", reason, Limits.REASON_BYTES);
    return this;
  }

  public SignedRequest.Subject subject(String key, String keyName) {
    return SignedRequest.Subject.window(key, keyName, count, seconds, reason);
  }

  @Override
  public String toString() {
    return "NewWindow[" + count + "]";
  }
}
