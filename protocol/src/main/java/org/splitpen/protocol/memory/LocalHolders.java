package org.splitpen.protocol.memory;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.NewShare;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Progress;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.link.Protocols;

/** The identities of every holder of a key that is yet to be made. */
public record LocalHolders(Proposal proposal, List<SoftwareIdentity> identities) {
  public static LocalHolders of(Curve curve, int count, SecureRandom random) {
    return of(curve, Protocols.DEFAULT, count, random);
  }

  public static LocalHolders of(Curve curve, String protocol, int count, SecureRandom random) {
    var identities = Stream.generate(() -> new SoftwareIdentity(random)).limit(count).toList();
    var holders =
        IntStream.range(0, count).mapToObj(i -> identities.get(i).asHolder(i + 1)).toList();
    return new LocalHolders(
        new Proposal(KeyId.random(random), "throwaway", curve, protocol, 1, 1, holders),
        identities);
  }

  public SoftwareIdentity identity(int index) {
    return identities.get(index - 1);
  }

  /** Runs a generation and its commit. Nothing is sealed: the shares stay in memory. */
  public LocalKey generate(SecureRandom random) throws ProtocolFailure {
    List<Progress> holders = new ArrayList<>();
    for (int index = 1; index <= identities.size(); index++) {
      holders.add(Generation.begin(proposal, index, identity(index), random));
    }
    return finish(holders);
  }

  /** Runs a refresh of {@code key}, whose holders these are. The old shares stay as they are. */
  public LocalKey refresh(LocalKey key, SecureRandom random) throws ProtocolFailure {
    SharedKey current = key.commit().key();
    Proposal next = Proposal.toRefresh(current, 1, List.of());
    List<Progress> holders = new ArrayList<>();
    for (int index = 1; index <= identities.size(); index++) {
      holders.add(
          Generation.refresh(next, current, index, key.share(index), identity(index), random));
    }
    return finish(holders);
  }

  private LocalKey finish(List<Progress> holders) throws ProtocolFailure {
    while (holders.getFirst() instanceof Generation) {
      List<byte[]> messages =
          holders.stream().map(holder -> ((Generation) holder).message()).toList();
      for (int i = 0; i < holders.size(); i++) {
        holders.set(i, ((Generation) holders.get(i)).receive(messages));
      }
    }
    List<NewShare> shares = holders.stream().map(NewShare.class::cast).toList();
    List<Prepared> prepared =
        IntStream.range(0, shares.size())
            .mapToObj(i -> shares.get(i).prepare(new byte[0], List.of(), identities.get(i)))
            .toList();
    Commit commit =
        Commit.of(prepared.getFirst(), prepared.stream().map(Prepared::encode).toList());
    return new LocalKey(commit, shares.stream().map(NewShare::share).toList());
  }
}
