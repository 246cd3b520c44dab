package org.splitpen.protocol.memory;

import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Wipeable;

/** Both ends of a link, with method calls for a network. It counts the bytes that cross. */
public final class LocalLink implements Wipeable {
  private static final int WARM_UP_BATCHES = 8;
  private static final int WARM_UP_BATCH_SIZE = 32;

  private final AtomicLong traffic = new AtomicLong();
  private final AtomicLong roundTrips = new AtomicLong();
  private final CosignerLink cosigner;
  private final CoordinatorLink coordinator;

  public LocalLink(Protocol protocol, LinkContext ofCoordinator, LinkContext ofCosigner)
      throws ProtocolFailure {
    cosigner = protocol.accept(ofCosigner);
    coordinator = run(protocol.open(ofCoordinator), cosigner::answer);
  }

  public static LocalLink open(Protocol protocol, LocalKey key, int cosigner, SecureRandom random)
      throws ProtocolFailure {
    return new LocalLink(
        protocol,
        key.context(Holder.COORDINATOR, cosigner, random),
        key.context(cosigner, cosigner, random));
  }

  /**
   * Signs with a throwaway key, so that the first real link finds the default protocol compiled. It
   * takes seconds, and stops early if the thread is interrupted.
   */
  public static void warmUp(Curve curve) {
    var random = new SecureRandom();
    try (var key = LocalKey.generate(curve, 2, random);
        var link = open(key.protocol(), key, 2, random)) {
      for (int i = 0; i < WARM_UP_BATCHES && !Thread.currentThread().isInterrupted(); i++) {
        for (Presignature presignature : link.presign(WARM_UP_BATCH_SIZE)) {
          link.sign(presignature, Transcript.nonce(random));
        }
      }
    } catch (ProtocolFailure e) {
      throw new IllegalStateException("two honest parties failed to sign on " + curve.id(), e);
    }
  }

  /** Drives an exchange to its end. */
  public static <T> T drive(Turn<T> first, Peer peer) throws ProtocolFailure {
    Turn<T> turn = first;
    while (turn instanceof Turn.Send<T> send) {
      try (send) {
        turn = send.receive(peer.reply(send.message()));
      }
    }
    return ((Turn.Done<T>) turn).value();
  }

  public List<Presignature> presign(int count) throws ProtocolFailure {
    return run(coordinator.presign(count), cosigner::answer);
  }

  public Signature sign(Presignature presignature, byte[] digest) throws ProtocolFailure {
    return run(presignature.sign(digest, "local"), this::consent);
  }

  /** The reply of a cosigner whose policy allows everything. */
  public byte[] consent(byte[] message) throws ProtocolFailure {
    try (SigningRequest request = cosigner.take(message)) {
      return request.sign().reply();
    }
  }

  public CoordinatorLink coordinator() {
    return coordinator;
  }

  public CosignerLink cosigner() {
    return cosigner;
  }

  /** The bytes of all messages so far, in both directions. */
  public long traffic() {
    return traffic.get();
  }

  public long roundTrips() {
    return roundTrips.get();
  }

  private <T> T run(Turn<T> first, Peer peer) throws ProtocolFailure {
    return drive(
        first,
        message -> {
          byte[] reply = peer.reply(message);
          roundTrips.incrementAndGet();
          traffic.addAndGet((long) message.length + reply.length);
          return reply;
        });
  }

  @Override
  public void close() {
    coordinator.close();
    cosigner.close();
  }

  /** The other end of an exchange. */
  @FunctionalInterface
  public interface Peer {
    byte[] reply(byte[] message) throws ProtocolFailure;
  }
}
