package org.splitpen.protocol.generation;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.IdentitySigner;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.ShareSource;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;

/**
 * One holder in one round of making or refreshing a key (sections 2.1 and 2.4). Every holder runs
 * the same four rounds: it sends {@link #message}, and passes all holders' messages to {@link
 * #receive}, once. An import has two rounds, and the first ends with the importer's message (2.6).
 *
 * <p>The coordinator must receive a round itself before it relays it. A cosigner blames the
 * coordinator for any message that it should have stopped.
 */
public final class Generation implements Progress {
  private final Broadcast broadcast;
  private final byte[] body;
  private final byte[] message;
  private final Round round;
  private final AtomicReference<@Nullable Secrets> unspent;

  private Generation(
      Broadcast broadcast, byte[] body, IdentitySigner signer, Secrets secrets, Round round) {
    this.broadcast = broadcast;
    this.body = body;
    this.message = broadcast.sign(body, signer);
    this.round = round;
    this.unspent = new AtomicReference<>(secrets.move());
  }

  /** Starts a generation or an import as holder {@code self}. */
  public static Generation begin(
      Proposal proposal, int self, IdentitySigner signer, SecureRandom random) {
    if (proposal.basis() != null) {
      throw new IllegalArgumentException("a refresh needs the share that it starts from");
    }
    ShareSource nothing = () -> SecretScalar.zero(proposal.curve());
    var run = new Run(proposal, proposal.holder(self).index(), nothing, signer, random);
    return proposal.isImport() ? run.offer() : run.sendNonce();
  }

  /** Starts a refresh of {@code current}, which is this holder's own record of the key. */
  public static Generation refresh(
      Proposal proposal,
      SharedKey current,
      int self,
      ShareSource share,
      IdentitySigner signer,
      SecureRandom random)
      throws OutOfStep {
    if (!proposal.equals(
            Proposal.toRefresh(
                current, proposal.attempt(), proposal.committees(), proposal.protocol()))
        || !Protocols.mayFollow(current.proposal().protocol(), proposal.protocol())) {
      throw new OutOfStep(OutOfStep.Reason.OTHER_KEY);
    }
    return new Run(proposal, proposal.holder(self).index(), share, signer, random).sendNonce();
  }

  /** This holder's signed message for this round. */
  public byte[] message() {
    return message.clone();
  }

  /**
   * Takes this round's messages from all holders, our own included, in order of their indices. Any
   * failure ends the run and wipes it.
   */
  public Progress receive(List<byte[]> messages) throws ProtocolFailure {
    try (Secrets secrets = unspent.getAndSet(null)) {
      if (secrets == null) {
        throw new OutOfStep(OutOfStep.Reason.OUT_OF_ORDER);
      }
      return round.finish(broadcast.verify(messages, body), secrets);
    }
  }

  @Override
  public void close() {
    Secrets secrets = unspent.getAndSet(null);
    if (secrets != null) {
      secrets.close();
    }
  }

  /** What to do with a round's authenticated bodies. Secrets that it does not move on are wiped. */
  @FunctionalInterface
  private interface Round {
    Progress finish(List<byte[]> bodies, Secrets secrets) throws ProtocolFailure;
  }

  private record Run(
      Proposal proposal, int self, ShareSource before, IdentitySigner signer, SecureRandom random) {
    Generation sendNonce() {
      var broadcast = new Broadcast(proposal, self, 1, new byte[0]);
      return new Generation(
          broadcast,
          Transcript.nonce(random),
          signer,
          new Secrets(),
          (nonces, secrets) -> {
            for (int j = 1; j <= nonces.size(); j++) {
              new Reader(nonces.get(j - 1), j)
                  .require(nonces.get(j - 1).length == Transcript.NONCE_BYTES);
            }
            return pledge(broadcast.extend("run", nonces), secrets);
          });
    }

    /** No holder deals here, which is how each knows for itself that the key was imported. */
    Generation offer() {
      try (var kept = new Secrets()) {
        var runKey = kept.own(new RunKey(random));
        return new Generation(
            Offers.round(proposal, self),
            runKey.publicKey(),
            signer,
            kept,
            (bodies, secrets) -> {
              var offers = new Offers(proposal, bodies.subList(0, bodies.size() - 1));
              Split split = Split.verified(offers, bodies.getLast());
              SecretScalar share = secrets.own(split.shareOf(self, runKey));
              runKey.close();
              return compare(split.outcome(), share, secrets);
            });
      }
    }

    private Generation pledge(byte[] runId, Secrets kept) {
      var dealer = kept.own(new Dealer(proposal, self, runId, random));
      var broadcast = new Broadcast(proposal, self, 2, runId);
      return new Generation(
          broadcast,
          dealer.pledge(),
          signer,
          kept,
          (pledges, secrets) ->
              open(runId, broadcast.extend("pledges", pledges), dealer, pledges, secrets));
    }

    private Generation open(
        byte[] runId, byte[] history, Dealer dealer, List<byte[]> pledges, Secrets kept)
        throws PeerFault {
      var broadcast = new Broadcast(proposal, self, 3, history);
      return new Generation(
          broadcast,
          dealer.open(pledges),
          signer,
          kept,
          (openings, secrets) -> {
            SecretScalar share = secrets.own(before.unseal());
            SharedKey key = dealer.collect(pledges, openings, share);
            dealer.close();
            key.checkShare(self, share);
            return compare(
                new Outcome(key, runId, broadcast.extend("openings", openings)), share, secrets);
          });
    }

    private Generation compare(Outcome outcome, SecretScalar share, Secrets kept) {
      var broadcast = new Broadcast(proposal, self, 4, outcome.runId());
      return new Generation(
          broadcast,
          outcome.transcriptHash(),
          signer,
          kept,
          (hashes, _) -> {
            for (int j = 1; j <= hashes.size(); j++) {
              // Either j lies, or the coordinator showed j other messages. A cosigner cannot tell
              // which, but an honest coordinator would have relayed neither.
              if (!Arrays.equals(hashes.get(j - 1), outcome.transcriptHash())) {
                throw new PeerFault(broadcast.deliverer(j), Check.TRANSCRIPT);
              }
            }
            return new NewShare(outcome, self, share.secretCopy());
          });
    }
  }
}
