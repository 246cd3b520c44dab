package org.splitpen.protocol.blind;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Wipeable;

/** A holder's k. A second answer from it would reveal the share. */
final class SingleNonce implements Wipeable {
  private final AtomicReference<@Nullable SecretScalar> unspent;

  SingleNonce(SecretScalar k) {
    unspent = new AtomicReference<>(k);
  }

  /** For the caller to close. */
  SecretScalar spend() throws OutOfStep {
    SecretScalar k = unspent.getAndSet(null);
    if (k == null) {
      throw new OutOfStep(OutOfStep.Reason.OUT_OF_ORDER);
    }
    return k;
  }

  @Override
  public void close() {
    Optional.ofNullable(unspent.getAndSet(null)).ifPresent(SecretScalar::close);
  }
}
