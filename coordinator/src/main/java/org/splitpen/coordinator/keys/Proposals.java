package org.splitpen.coordinator.keys;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.keys.NewKey;
import org.splitpen.party.access.Act;
import org.splitpen.party.keys.Holders;
import org.splitpen.party.keys.Offerings;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.link.KeyType;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.peers.Peer;
import org.springframework.stereotype.Component;

/** Turns an order for a new key into the proposal of its first run. */
@Component
final class Proposals {
  private final Store store;
  private final Reconciler reconciler;

  Proposals(Store store, Reconciler reconciler) {
    this.store = store;
    this.reconciler = reconciler;
  }

  Proposal of(Act act, NewKey order, KeyId id, boolean imported) {
    String name = Names.checked("a key's name", order.name());
    Curve curve = Offerings.curve(requireNonNullElse(order.curve(), Curve.P256.id()));
    KeyType protocol =
        Offerings.type(requireNonNullElse(order.protocol(), Protocols.DEFAULT), curve);
    store.read(act::stillEnrolled);
    List<Peer> cosigners =
        store.read(tables -> chosen(tables, requireNonNullElse(order.cosigners(), List.of())));
    String ckaId = ckaIdOf(order, id);
    act.note(event -> event.key(id.hex(), name));
    // This also settles an attempt that a crash cut short, which may still hold the name.
    List<Heard> heard =
        cosigners.stream().map(it -> reconciler.hear(it.fingerprint(), id.hex())).toList();
    List<String> holders =
        Stream.concat(
                Stream.of(store.identity().fingerprint()),
                cosigners.stream().map(Peer::fingerprint))
            .toList();
    return store.read(tables ->
        new Proposal(
            id,
            name,
            curve,
            protocol.name(),
            1,
            1,
            new Holders(store, tables).of(holders),
            CommitteeChoice.of(tables, curve, heard, order.committee(), List.of()),
            null,
            ckaId,
            imported));
  }

  private static String ckaIdOf(NewKey order, KeyId id) {
    String hex = requireNonNullElse(order.ckaId(), id.hex());
    if (!hex.matches("(\\p{XDigit}{2}){1,128}")) {
      throw Problem.badRequest("a CKA_ID is 1 to 128 bytes, in hex", "give another, or none");
    }
    return hex.toLowerCase(Locale.ROOT);
  }

  private static List<Peer> chosen(Tables tables, List<String> names) {
    if (names.size() >= Holder.MAX || Set.copyOf(names).size() < names.size()) {
      throw Problem.badRequest(
          "a key has at most 8 holders, and each only once", "name fewer cosigners");
    }
    if (!names.isEmpty()) {
      return names.stream()
          .map(name ->
              tables
                  .peers()
                  .named(name)
                  .orElseThrow(() ->
                      new Problem(
                          ProblemType.UNKNOWN_PEER,
                          "there is no cosigner named " + name,
                          "see splitpen peer list")))
          .toList();
    }
    List<Peer> paired = tables.peers().pinned();
    if (paired.isEmpty()) {
      throw new Problem(
          ProblemType.NOT_PAIRED,
          "a key needs a cosigner, and none is paired",
          "at the cosigner, run splitpen invite NAME --role coordinator; then give that to splitpen pair");
    }
    if (paired.size() > 1) {
      throw Problem.badRequest("several cosigners are paired", "name one with --cosigner");
    }
    return paired;
  }
}
