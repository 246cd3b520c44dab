package org.splitpen.protocol.rounds;

import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.protocol.wire.Reader;

/** A decoded signing message, with the secrets that were taken for it. */
public final class Request implements SigningRequest {
  private final Lifetime lifetime;
  private final Place place;
  private final Lifetime.Held<SigningRound> round;
  private final SigningRound.Decoded decoded;

  /** Takes over the round, so that a fault here wipes it with the link. */
  public Request(Lifetime lifetime, SigningRound taken, Reader in) throws ProtocolFailure {
    this.lifetime = lifetime;
    place = taken.place();
    round = lifetime.hold(taken);
    decoded = taken.read(in);
    in.end();
  }

  @Override
  public String bid() {
    return place.bid();
  }

  @Override
  public int index() {
    return place.index();
  }

  @Override
  public byte[] digest() {
    return decoded.asked().digest().clone();
  }

  @Override
  public String client() {
    return decoded.asked().client();
  }

  @Override
  public SigningAnswer sign() throws ProtocolFailure {
    try (var _ = round.take(OutOfStep.Reason.UNKNOWN_PRESIGNATURE)) {
      return lifetime.run(decoded.answer());
    }
  }

  @Override
  public void close() {
    round.close();
  }
}
