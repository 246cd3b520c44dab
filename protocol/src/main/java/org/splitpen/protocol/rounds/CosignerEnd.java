package org.splitpen.protocol.rounds;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The cosigner's end of a link. It gives each message to the one state that awaits it. */
public final class CosignerEnd implements CosignerLink {
  /** Further signatures that wait for their second message drop the oldest. */
  private static final int MAX_MIDWAY = 256;

  public final Pair pair;
  public final Lifetime lifetime = new Lifetime();
  private final Shelf<Awaited> awaited = new Shelf<>(lifetime, MAX_OPEN_BATCHES);
  private final Shelf<SigningRound> pool = new Shelf<>(lifetime, MAX_POOLED);
  private final Shelf<SigningRound> midway = new Shelf<>(lifetime, MAX_MIDWAY);
  private final Counters counters = new Counters();
  private final Header hello;
  private final int maxSigningBytes;
  private volatile @Nullable Batches batches;
  private volatile @Nullable Unpooled unpooled;

  private CosignerEnd(Pair pair, int maxSigningBytes) {
    this.pair = pair;
    this.maxSigningBytes = maxSigningBytes;
    this.hello = Header.of(Header.Kind.HELLO, pair.id(), 0);
  }

  /** {@code material} is what both holders know of theirs, or empty. */
  public static CosignerLink accept(Pair pair, byte[] material, int maxSigningBytes, Greeted then) {
    var end = new CosignerEnd(pair, maxSigningBytes);
    byte[] hash = pair.materialHash(material);
    try {
      end.await(
          end.hello,
          Transcript.NONCE_BYTES + hash.length,
          new Secrets(),
          (in, _) -> end.greet(in, hash, then));
      return end;
    } catch (OutOfStep e) {
      throw new AssertionError("nobody else can close a link this new", e);
    }
  }

  private Writer greet(Reader in, byte[] material, Greeted then) throws ProtocolFailure {
    byte[] theirs = in.bytes(Transcript.NONCE_BYTES);
    byte[] theirMaterial = in.bytes(material.length);
    in.end();
    if (!Arrays.equals(material, theirMaterial)) {
      throw new OutOfStep(OutOfStep.Reason.OTHER_MATERIAL);
    }
    byte[] ours = Transcript.nonce(pair.random);
    then.greeted(this, pair.sid(material, theirs, ours));
    return hello.reply(ours.length).bytes(ours);
  }

  /** Takes over {@code kept}, which {@code then} gets back with that message's body. */
  public void await(Header header, int bodyBytes, Secrets kept, Continuation then)
      throws OutOfStep {
    awaited.put(header, new Awaited(bodyBytes, kept.move(), then));
  }

  /** From now on M0 is answered. The multiplier's part of M1 has {@code firstBytes}. */
  public void offerBatches(
      byte[] sid, Protocol protocol, IntUnaryOperator firstBytes, Beginner beginner) {
    batches = new Batches(HexFormat.of().formatHex(sid), protocol, firstBytes, beginner);
  }

  /** From now on a signature needs no presignature, but only a number that is new. */
  public void offerSigning(byte[] sid, Function<Place, SigningRound> first) {
    unpooled = new Unpooled(HexFormat.of().formatHex(sid), first);
  }

  /** Takes over a presignature. A closed link wipes it and refuses. */
  public void pool(SigningRound first) throws OutOfStep {
    pool.put(first.place().header(), first);
  }

  /** Removes every presignature, the oldest first, and ends the link. {@code owner} wipes them. */
  public List<SigningRound> drain(Secrets owner) throws OutOfStep {
    try (lifetime) {
      return pool.takeAll(owner);
    }
  }

  /** Takes over what waits for a signature's second message. */
  public void awaitSecond(SigningRound second) throws OutOfStep {
    midway.put(second.place().secondHeader(), second);
  }

  @Override
  public byte[] answer(byte[] message) throws ProtocolFailure {
    return lifetime.run(() -> {
      var in = new Reader(message, Holder.COORDINATOR);
      Header header = Header.ofRequest(pair.curve, in);
      if (header.kind() == Header.Kind.EXTEND) {
        return beginBatch(header, in).finish();
      }
      try (Awaited state = awaited.take(header, whyUnexpected(header))) {
        return state.continuation.resume(in, state.secrets).finish();
      }
    });
  }

  /** M0 to M1. */
  private Writer beginBatch(Header header, Reader m0) throws ProtocolFailure {
    Batches offered = batches;
    if (offered == null || !offered.sid.equals(header.id())) {
      throw new OutOfStep(whyUnexpected(header));
    }
    counters.claim(header.number());
    int count = m0.u16();
    byte[] theirs = m0.bytes(Transcript.NONCE_BYTES);
    m0.end();
    m0.require(offered.protocol.batchSizes().allows(count));
    try (var kept = new Secrets()) {
      // The coordinator does not say when it abandons a batch, so waiting ones must make room.
      while (!pair.tryLease(offered.protocol.batchBytes(pair.curve, count), kept)) {
        if (!awaited.dropOldest()) {
          throw new OutOfStep(OutOfStep.Reason.NO_MEMORY);
        }
      }
      byte[] ours = Transcript.nonce(pair.random);
      Writer m1 = header.reply(ours.length + offered.firstBytes.applyAsInt(count)).bytes(ours);
      offered.beginner.begin(
          pair.bid(header.idBytes(), header.number(), count, theirs, ours), count, m1, kept);
      return m1;
    }
  }

  @Override
  public SigningRequest take(byte[] message) throws ProtocolFailure {
    return lifetime.run(() -> {
      var in = new Reader(message, Holder.COORDINATOR);
      return new Request(lifetime, roundFor(Header.ofRequest(pair.curve, in)), in);
    });
  }

  private SigningRound roundFor(Header header) throws OutOfStep {
    Unpooled offered = unpooled;
    if (offered != null
        && header.kind() == Header.Kind.SIGN
        && offered.sid.equals(header.id())
        && header.number() <= Integer.MAX_VALUE) {
      counters.claim(header.number());
      return offered.first.apply(new Place(pair, header.idBytes(), (int) header.number()));
    }
    return (header.kind() == Header.Kind.FINISH ? midway : pool)
        .take(header, OutOfStep.Reason.UNKNOWN_PRESIGNATURE);
  }

  private OutOfStep.Reason whyUnexpected(Header header) {
    return switch (header.kind()) {
      case HELLO ->
          header.equals(hello) ? OutOfStep.Reason.OUT_OF_ORDER : OutOfStep.Reason.OTHER_KEY;
      case SET_UP, EXTEND -> OutOfStep.Reason.UNKNOWN_LINK;
      case MULTIPLY, PRESIGN -> OutOfStep.Reason.UNKNOWN_BATCH;
      case SIGN, FINISH, MATERIAL -> OutOfStep.Reason.OUT_OF_ORDER;
    };
  }

  @Override
  public int maxMessageBytes() {
    return Header.bytes(pair.curve) + Math.max(maxSigningBytes, awaited.max(Awaited::bodyBytes));
  }

  @Override
  public int pooled() {
    return pool.size() + midway.size();
  }

  @Override
  public boolean isOpen() {
    return lifetime.isOpen();
  }

  @Override
  public void close() {
    lifetime.close();
  }

  private record Batches(
      String sid, Protocol protocol, IntUnaryOperator firstBytes, Beginner beginner) {}

  private record Unpooled(String sid, Function<Place, SigningRound> first) {}

  /** The state that one expected message resumes. */
  private record Awaited(int bodyBytes, Secrets secrets, Continuation continuation)
      implements Wipeable {
    @Override
    public void close() {
      secrets.close();
    }
  }

  /** Says what a protocol awaits or offers once the link has its sid. */
  @FunctionalInterface
  public interface Greeted {
    void greeted(CosignerEnd end, byte[] sid) throws OutOfStep;
  }

  /** Writes the rest of M1, and moves {@code kept} on to what awaits M2. */
  @FunctionalInterface
  public interface Beginner {
    void begin(byte[] bid, int count, Writer m1, Secrets kept) throws OutOfStep;
  }

  /** Answers a message. Secrets that it does not move on are wiped. */
  @FunctionalInterface
  public interface Continuation {
    Writer resume(Reader message, Secrets secrets) throws ProtocolFailure;
  }
}
