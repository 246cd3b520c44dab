package org.splitpen.coordinator.keys;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.Refresh;
import org.splitpen.coordinator.cosigners.Cosigner;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.keys.Holders;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.RunAction;
import org.splitpen.party.protocols.Need;
import org.splitpen.party.protocols.PartsMade;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.party.protocols.Stock;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.link.KeyType;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;
import org.springframework.stereotype.Component;

/** Drives the making of a run's material (docs/other-protocols.md, section 1.3). */
@Component
final class MaterialMaker {
  private final Store store;
  private final Shares shares;
  private final Stock stock;
  private final Cosigners cosigners;
  private final Faults faults;

  MaterialMaker(Store store, Shares shares, Stock stock, Cosigners cosigners, Faults faults) {
    this.store = store;
    this.shares = shares;
    this.stock = stock;
    this.cosigners = cosigners;
    this.faults = faults;
  }

  /**
   * Has every holder begin a new key's slow parts, and fails with their progress until they are
   * made.
   */
  void requireParts(Proposal proposal, Call call) {
    // The run refuses a name that is taken, and nobody should wait minutes to hear that.
    if (store.read(tables -> tables.keys().named(proposal.keyName())).isEmpty()) {
      var _ =
          mustMove(
              Need.of(proposal, ""), Holders.namedIn(proposal).stream().skip(1).toList(), call);
    }
  }

  /** The protocol that a refresh gives the key. As above, it fails until its parts are made. */
  String protocolAfter(Key key, Refresh order, Call call) {
    KeyType current = Offerings.type(key.protocol());
    String wanted =
        order.protocol() == null ? current.name() : Offerings.type(order.protocol()).name();
    if (!Protocols.mayFollow(current.name(), wanted)) {
      throw Problem.badRequest(
          "the key %s is of %s, and cannot move to %s"
              .formatted(key.name(), current.name(), wanted),
          current
              .successor()
              .map(it -> "it can move only to " + it)
              .orElse("make a new key with that protocol"));
    }
    var next = new Run(key.id(), key.run().epoch() + 1, 1);
    boolean moves =
        !wanted.equals(current.name())
            || store.read(tables -> StoredState.mustMove(tables, key))
            || mustMove(
                need(key, next, requireNonNullElse(order.occasion(), "")), key.cosigners(), call);
    return moves ? current.successor().orElseThrow(MaterialMaker::noSuccessor) : current.name();
  }

  /** Between the last PREPARED and the commit, so that signing never waits for it. */
  void make(Prepared own, String occasion, Call call) {
    Need need = Need.of(own.proposal(), occasion);
    List<String> holders = Holders.namedIn(own.proposal());
    if (need.protocol().material().isPresent()) {
      holders.stream()
          .skip(1)
          .forEach(it -> make(need, holders, it, shares.linkContext(own, it), call));
    }
  }

  /** Returns false, and makes none, if the cosigner says that the key must leave its protocol. */
  boolean makeAgain(Key key, String cosigner, String occasion, Call call) {
    Need need = need(key, key.run(), occasion);
    if (mustMove(need, List.of(cosigner), call)) {
      return false;
    }
    make(need, key.holders(), cosigner, shares.linkContext(key, cosigner), call);
    store.change(tables ->
        tables
            .audit()
            .append(
                Event.of(Event.PARTY, "key.material")
                    .key(key.id(), key.name())
                    .detail(key.run().toString())));
    return true;
  }

  private static Need need(Key key, Run run, String occasion) {
    return new Need(Offerings.type(key.protocol()), Offerings.curve(key.curve()), run, occasion);
  }

  private boolean mustMove(Need need, List<String> others, Call call) {
    if (need.protocol().material().isEmpty()) {
      return false;
    }
    var fellows = new RemoteFellows(store, cosigners, faults, call);
    var all = new LinkedHashMap<String, PartsMade>();
    all.put(store.identity().name(), stock.ask(store.identity().fingerprint(), need));
    for (String cosigner : others) {
      byte[] reply = fellows.send(cosigner, need.run(), RunAction.PARTS, need.write().finish());
      PartsMade theirs =
          fellows.from(cosigner, sender -> PartsMade.read(new Reader(reply, sender)));
      if (theirs.mustMove()) {
        return need.protocol().successor().map(_ -> true).orElseThrow(MaterialMaker::noSuccessor);
      }
      all.merge(cosigners.welcome(cosigner).name(), theirs, (a, b) -> a.isReady() ? b : a);
    }
    if (!all.values().stream().allMatch(PartsMade::isReady)) {
      String progress =
          all.entrySet().stream()
              .filter(it -> it.getValue().of() > 0)
              .map(it ->
                  "%d of %d at %s".formatted(it.getValue().made(), it.getValue().of(), it.getKey()))
              .collect(Collectors.joining(", "));
      throw new Problem(
          ProblemType.MATERIAL_PENDING,
          "making primes for %s: %s".formatted(need.protocol().name(), progress),
          "ask again every second; they are made in the background");
    }
    return false;
  }

  private void make(
      Need need, List<String> holders, String cosigner, LinkContext context, Call call) {
    Cosigner peer = cosigners.welcome(cosigner, need.run().key());
    LocalLink.Peer steps =
        message ->
            peer.send(
                need.run(),
                RunAction.MATERIAL,
                need.write().bytes(message).finish(),
                Material.MAX_MESSAGE_BYTES,
                call);
    try (var secrets = new Secrets()) {
      List<byte[]> parts = stock.take(store.identity().fingerprint(), need, secrets);
      byte[] material =
          faults.judging(
              holders, () -> LocalLink.drive(need.material().offer(context, parts), steps));
      SealedMaterial.keep(store, need.run(), cosigner, material);
    }
  }

  private static Problem noSuccessor() {
    return new Problem(
        ProblemType.OUT_OF_STEP,
        "a cosigner says that the key must leave a protocol that it cannot leave",
        "run the same version of Splitpen at both parties");
  }
}
