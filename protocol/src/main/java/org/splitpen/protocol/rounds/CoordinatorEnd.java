package org.splitpen.protocol.rounds;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.BatchSizes;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's end of a link, as far as all protocols agree: the greeting, and M0. */
public final class CoordinatorEnd {
  public final Pair pair;
  public final Lifetime lifetime;
  private final byte[] sid;
  private final byte[] hedgeKey;
  private final AtomicLong batches = new AtomicLong();

  public CoordinatorEnd(Pair pair, Lifetime lifetime, byte[] sid) throws OutOfStep {
    this.pair = pair;
    this.lifetime = lifetime;
    this.sid = sid;
    this.hedgeKey = lifetime.keep(new Secrets()).draw(Transcript.NONCE_BYTES, pair.random);
  }

  /** {@code material} is what both holders know of theirs, or empty. */
  public static Turn<CoordinatorLink> open(Pair pair, byte[] material, Greeted then) {
    var lifetime = new Lifetime();
    var header = Header.of(Header.Kind.HELLO, pair.id(), 0);
    byte[] nonce = Transcript.nonce(pair.random);
    byte[] hash = pair.materialHash(material);
    Writer hello = header.request(nonce.length + hash.length).bytes(nonce).bytes(hash);
    try {
      return new Exchange<>(
          pair,
          lifetime,
          header,
          hello,
          Transcript.NONCE_BYTES,
          new Secrets(),
          (reply, secrets) -> {
            byte[] sid = pair.sid(hash, nonce, reply.bytes(Transcript.NONCE_BYTES));
            reply.end();
            return then.greeted(new CoordinatorEnd(pair, lifetime, sid), secrets);
          });
    } catch (OutOfStep e) {
      throw new AssertionError("nobody else can close a link this new", e);
    }
  }

  public byte[] sid() {
    return sid.clone();
  }

  /** The key itself, which ends with the link. */
  public byte[] hedgeKey() {
    return hedgeKey;
  }

  /** The start of a secret's derivation, which is fresh even if only one of its two sources is. */
  public Transcript hedged(String label) {
    try (var secrets = new Secrets()) {
      return Transcript.labelled(pair.curve, label)
          .add(hedgeKey)
          .add(secrets.draw(Transcript.NONCE_BYTES, pair.random));
    }
  }

  /** Takes over {@code kept}, which {@code then} gets back with the reply's body. */
  public <T> Exchange<T> ask(
      Header header, Writer message, int replyBytes, Secrets kept, Exchange.Continuation<T> then)
      throws OutOfStep {
    return new Exchange<>(pair, lifetime, header, message, replyBytes, kept, then);
  }

  /** M0. The multiplier's part of M1 has {@code firstBytes}. */
  public <T> Turn<T> beginBatch(int count, long workingBytes, int firstBytes, Begun<T> then)
      throws OutOfStep {
    try (var kept = new Secrets()) {
      if (!pair.tryLease(workingBytes, kept)) {
        throw new OutOfStep(OutOfStep.Reason.NO_MEMORY);
      }
      var header = Header.of(Header.Kind.EXTEND, sid, batches.incrementAndGet());
      byte[] nonce = Transcript.nonce(pair.random);
      Writer m0 = header.request(2 + nonce.length).u16(count).bytes(nonce);
      return ask(
          header,
          m0,
          Transcript.NONCE_BYTES + firstBytes,
          kept,
          (m1, secrets) ->
              then.begun(
                  pair.bid(sid, header.number(), count, nonce, m1.bytes(Transcript.NONCE_BYTES)),
                  m1,
                  secrets));
    }
  }

  /** The link, once it is set up. */
  public CoordinatorLink link(BatchSizes sizes, Presigner presigner) {
    return new Ready(sizes, presigner);
  }

  private final class Ready implements CoordinatorLink {
    private final BatchSizes sizes;
    private final Presigner presigner;

    Ready(BatchSizes sizes, Presigner presigner) {
      this.sizes = sizes;
      this.presigner = presigner;
    }

    @Override
    public Turn<List<Presignature>> presign(int count) throws OutOfStep {
      if (!sizes.allows(count)) {
        throw new IllegalArgumentException(
            "a batch has %d to %d presignatures, in steps of %d"
                .formatted(sizes.step(), sizes.most(), sizes.step()));
      }
      lifetime.requireOpen();
      return presigner.presign(count);
    }

    @Override
    public boolean isOpen() {
      return lifetime.isOpen();
    }

    @Override
    public void close() {
      lifetime.close();
    }
  }

  /** A protocol's own rounds of opening. */
  @FunctionalInterface
  public interface Greeted {
    Turn<CoordinatorLink> greeted(CoordinatorEnd end, Secrets kept) throws ProtocolFailure;
  }

  /** What follows M1. */
  @FunctionalInterface
  public interface Begun<T> {
    Turn<T> begun(byte[] bid, Reader m1, Secrets kept) throws ProtocolFailure;
  }

  /** A protocol's batches. */
  @FunctionalInterface
  public interface Presigner {
    Turn<List<Presignature>> presign(int count) throws OutOfStep;
  }
}
