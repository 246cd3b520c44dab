package org.splitpen.coordinator.keys;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.api.client.Call;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.backups.BackupSet;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.keys.Holders;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.generation.Abort;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.Relay;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.sealing.Run;

/** The cosigners over the network, for one piece of work. What they send is checked here. */
record RemoteFellows(Store store, Cosigners cosigners, Faults faults, Call call)
    implements Fellows {
  private static final byte[] NOTHING = {};

  /** Reads what a cosigner sent, which is holder {@code deliverer}'s to answer for. */
  interface Decoding<T> {
    T from(int deliverer) throws ProtocolFailure;
  }

  @Override
  public List<String> of(Proposal proposal) {
    return holders(proposal).stream().skip(1).toList();
  }

  @Override
  public Run highest(String cosigner, Run current) {
    byte[] reply = send(cosigner, current, RunAction.HIGHEST, NOTHING);
    return from(
        cosigner,
        deliverer -> {
          var in = new Reader(reply, deliverer);
          var highest = new Run(current.key(), in.u32(), in.u32());
          in.end();
          return highest;
        });
  }

  @Override
  public void commit(String cosigner, Commit commit) {
    send(cosigner, TwoPhase.runOf(commit.proposal()), RunAction.COMMIT, commit.encode());
  }

  @Override
  public void abort(String cosigner, Prepared run) {
    send(
        cosigner,
        TwoPhase.runOf(run.proposal()),
        RunAction.ABORT,
        Abort.of(run, store.identityKey()::sign).encode());
  }

  @Override
  public Optional<Commit> newestCommit(String cosigner, Run about) {
    byte[] shown = send(cosigner, about, RunAction.SHOW, NOTHING);
    if (shown.length == 0) {
      return Optional.empty();
    }
    return Optional.of(
        from(
            cosigner,
            deliverer -> {
              Commit commit = Commit.decode(shown, deliverer);
              if (!commit.key().keyId().hex().equals(about.key())) {
                throw new PeerFault(deliverer, Check.AGREEMENT);
              }
              return commit;
            }));
  }

  /** A cosigner's PREPARED, from its list of undecided runs. */
  Prepared pending(String cosigner, String base64) {
    cosigners.welcome(cosigner);
    return from(
        cosigner,
        deliverer -> {
          Prepared theirs = Prepared.decode(decoded(base64, deliverer), deliverer);
          List<String> holders = Holders.namedIn(theirs.proposal());
          if (!holders.getFirst().equals(store.identity().fingerprint())
              || !holders.contains(cosigner)) {
            throw new PeerFault(deliverer, Check.AGREEMENT);
          }
          // Where we remember the run, we say who its holders are.
          return store
              .read(tables -> Stored.prepared(tables, TwoPhase.runOf(theirs.proposal())))
              .orElse(theirs);
        });
  }

  byte[] send(String cosigner, Run run, RunAction action, byte[] message) {
    return cosigners.welcome(cosigner, run.key()).send(run, action, message, Relay.MAX_BYTES, call);
  }

  /** As {@link #send}, where the answer may hold backups. */
  byte[] send(String cosigner, Proposal run, RunAction action, byte[] message) {
    return cosigners
        .welcome(cosigner, run.keyId().hex())
        .send(TwoPhase.runOf(run), action, message, BackupSet.maxBytes(run), call);
  }

  /** Our own message, and then each cosigner's answer to {@code message}. */
  List<byte[]> gather(byte[] own, Proposal run, RunAction action, byte[] message) {
    return Stream.concat(Stream.of(own), of(run).stream().map(it -> send(it, run, action, message)))
        .toList();
  }

  <T> T from(String cosigner, Decoding<T> decoding) {
    List<String> pair = List.of(store.identity().fingerprint(), cosigner);
    return faults.judging(pair, () -> decoding.from(pair.size()));
  }

  private List<String> holders(Proposal proposal) {
    return store.read(tables -> new Holders(store, tables).now(proposal));
  }

  private static byte[] decoded(String base64, int deliverer) throws PeerFault {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException _) {
      throw new PeerFault(deliverer, Check.ENCODING);
    }
  }
}
