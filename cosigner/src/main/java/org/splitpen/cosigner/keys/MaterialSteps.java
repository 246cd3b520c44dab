package org.splitpen.cosigner.keys;

import java.util.List;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.protocols.Need;
import org.splitpen.party.protocols.PartsMade;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.party.protocols.Stock;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.keys.Stored;
import org.springframework.stereotype.Component;

/** The cosigner's side of making a run's material (docs/other-protocols.md, section 1.3). */
@Component
final class MaterialSteps {
  private final Store store;
  private final Shares shares;
  private final Stock stock;

  MaterialSteps(Store store, Shares shares, Stock stock) {
    this.store = store;
    this.shares = shares;
    this.stock = stock;
  }

  byte[] parts(Asked asked, byte[] message) throws PeerFault {
    var in = new Reader(message, Holder.COORDINATOR);
    Need need = Need.read(in, asked.run());
    in.end();
    return (mustMove(asked) ? PartsMade.MUST_MOVE : stock.ask(asked.coordinator(), need)).encode();
  }

  byte[] answer(Asked asked, byte[] message) throws ProtocolFailure {
    var in = new Reader(message, Holder.COORDINATOR);
    Need need = Need.read(in, asked.run());
    LinkContext context = context(asked);
    if (mustMove(asked) || !need.equals(Need.of(context.key().proposal(), need.occasion()))) {
      throw new Problem(
          ProblemType.OUT_OF_STEP,
          "the run is of another protocol or curve, or the key must leave its protocol",
          "refresh the key");
    }
    try (var secrets = new Secrets()) {
      List<byte[]> parts = stock.take(asked.coordinator(), need, secrets);
      Material.Answer answer = need.material().answer(context, parts, in.bytes(in.remaining()));
      SealedMaterial.keep(store, asked.run(), asked.coordinator(), answer.material());
      return answer.reply();
    }
  }

  /** Of a run that waits for its commit, or else of the key's current one. */
  private LinkContext context(Asked asked) {
    String self = store.identity().fingerprint();
    Optional<Prepared> pending =
        store.read(tables ->
            tables
                .runs()
                .state(asked.run())
                .filter(Runs.State.PENDING::equals)
                .flatMap(_ -> Stored.prepared(tables, asked.run())));
    pending.ifPresent(it -> asked.requireCaller(it.proposal()));
    return pending
        .map(it -> shares.linkContext(it, self))
        .orElseGet(() -> shares.linkContext(asked.key(), self));
  }

  private boolean mustMove(Asked asked) {
    String id = asked.run().key();
    return store.read(tables ->
        tables.keys().find(id).isPresent()
            && StoredState.mustMove(tables, KeyAccess.visible(tables, asked.act(), id)));
  }
}
