package org.splitpen.protocol.rounds;

import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** The coordinator's half of a presignature, whose secret leaves its link at most once. */
public abstract class SingleUse<T extends Wipeable> implements Presignature {
  protected final CoordinatorEnd end;
  protected final Place place;
  protected final Pair pair;
  private final Lifetime.Held<T> secret;

  protected SingleUse(CoordinatorEnd end, Place place, T secret) throws OutOfStep {
    this.end = end;
    this.place = place;
    this.pair = end.pair;
    this.secret = end.lifetime.hold(secret);
  }

  /** The first message. {@code kept} owns the secret, and is wiped unless it is moved on. */
  protected abstract Turn<Signature> sign(T secret, Asked asked, Secrets kept) throws OutOfStep;

  @Override
  public final Turn<Signature> sign(byte[] digest, String client) throws OutOfStep {
    Asked asked = Asked.of(digest, client);
    try (var kept = new Secrets()) {
      return sign(kept.own(spend()), asked, kept);
    }
  }

  /** Hands the secret over, for the caller to close. */
  protected final T spend() throws OutOfStep {
    return secret.take(OutOfStep.Reason.UNKNOWN_PRESIGNATURE);
  }

  @Override
  public final String bid() {
    return place.bid();
  }

  @Override
  public final int index() {
    return place.index();
  }

  @Override
  public final void close() {
    secret.close();
  }
}
