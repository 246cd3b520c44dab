package org.splitpen.protocol.generation;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.memory.LocalHolders;

/** An import in which every holder has made its offer. */
final class ImportRounds {
  final SecureRandom random = Seeded.random(1);
  final LocalHolders holders;
  final Proposal proposal;
  final Importer.Order order;
  final SecretScalar x;
  final List<Generation> states;
  final List<byte[]> offers;

  ImportRounds() {
    this(Curve.P256, 3);
  }

  ImportRounds(Curve curve, int count) {
    holders = LocalHolders.of(curve, count, random);
    Proposal plain = holders.proposal();
    proposal = marked(plain, true);
    order =
        new Importer.Order(
            plain.keyId(),
            plain.keyName(),
            plain.protocol(),
            plain.holders().stream().map(Holder::fingerprint).toList());
    x = SecretScalar.random(curve, random);
    states = begin(proposal);
    offers = messagesOf(states);
  }

  static Proposal marked(Proposal run, boolean imported) {
    return new Proposal(
        run.keyId(),
        run.keyName(),
        run.curve(),
        run.protocol(),
        run.epoch(),
        run.attempt(),
        run.holders(),
        run.committees(),
        run.basis(),
        run.keyId().hex(),
        imported);
  }

  static List<byte[]> messagesOf(List<? extends Progress> states) {
    return states.stream().map(state -> ((Generation) state).message()).toList();
  }

  List<Generation> begin(Proposal run) {
    return IntStream.rangeClosed(1, run.holders().size())
        .mapToObj(j -> Generation.begin(run, j, holders.identity(j), random))
        .toList();
  }

  Importer deal() throws ProtocolFailure {
    return deal(proposal, offers);
  }

  Importer deal(Proposal shown, List<byte[]> messages) throws ProtocolFailure {
    return Importer.deal(order, shown.encode(), messages, x, random);
  }

  /** The offers, with another in the place of holder j's. */
  List<byte[]> offersWith(int j, byte[] message) {
    var changed = new ArrayList<>(offers);
    changed.set(j - 1, message);
    return changed;
  }

  /** The first round as the coordinator relays it. */
  List<byte[]> relayed(byte[] split) {
    var messages = new ArrayList<>(offers);
    messages.add(split);
    return messages;
  }

  Generation receive(int j, byte[] split) throws ProtocolFailure {
    return (Generation) states.get(j - 1).receive(relayed(split));
  }

  List<NewShare> finish(byte[] split) throws ProtocolFailure {
    return finish(states, relayed(split));
  }

  /** Runs honest rounds to their end, from these messages of the first. */
  static List<NewShare> finish(List<Generation> first, List<byte[]> messages)
      throws ProtocolFailure {
    var next = new ArrayList<Progress>();
    for (Generation state : first) {
      next.add(state.receive(messages));
    }
    return next.getFirst() instanceof NewShare
        ? next.stream().map(NewShare.class::cast).toList()
        : finish(next.stream().map(Generation.class::cast).toList(), messagesOf(next));
  }

  Commit commit(List<NewShare> shares) throws ProtocolFailure {
    List<Prepared> prepared =
        IntStream.range(0, shares.size())
            .mapToObj(i -> shares.get(i).prepare(new byte[0], List.of(), holders.identity(i + 1)))
            .toList();
    return Commit.of(prepared.getFirst(), prepared.stream().map(Prepared::encode).toList());
  }
}
