package org.splitpen.protocol.rounds;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A message of the coordinator's, with the state that waits for its reply. */
public final class Exchange<T> implements Turn.Send<T> {
  private final Pair pair;
  private final Lifetime lifetime;
  private final Header header;
  private final byte[] message;
  private final int replyBodyBytes;
  private final Lifetime.Held<Secrets> state;
  private final Continuation<T> continuation;
  private @Nullable String released;

  /** Takes over {@code kept}, which {@code continuation} gets back with the reply's body. */
  Exchange(
      Pair pair,
      Lifetime lifetime,
      Header header,
      Writer message,
      int replyBodyBytes,
      Secrets kept,
      Continuation<T> continuation)
      throws OutOfStep {
    this.pair = pair;
    this.lifetime = lifetime;
    this.header = header;
    this.message = message.finish();
    this.replyBodyBytes = replyBodyBytes;
    this.state = lifetime.hold(kept.move());
    this.continuation = continuation;
  }

  /** Says that this message lets the cosigner finish, alone, a signature with this r. */
  public Exchange<T> releasing(Scalar r) {
    released = r.toString();
    return this;
  }

  @Override
  public Optional<String> releases() {
    return Optional.ofNullable(released);
  }

  @Override
  public byte[] message() {
    return message;
  }

  @Override
  public int maxReplyBytes() {
    return Header.bytes(pair.curve) + replyBodyBytes;
  }

  @Override
  public Turn<T> receive(byte[] reply) throws ProtocolFailure {
    try (Secrets secrets = state.take(OutOfStep.Reason.OUT_OF_ORDER)) {
      var in = new Reader(reply, pair.cosigner);
      header.expectReply(pair.curve, in);
      return lifetime.run(() -> continuation.resume(in, secrets));
    }
  }

  @Override
  public void close() {
    state.close();
  }

  /** What to do with a reply. Secrets that it does not move on are wiped. */
  @FunctionalInterface
  public interface Continuation<T> {
    Turn<T> resume(Reader reply, Secrets secrets) throws ProtocolFailure;
  }
}
