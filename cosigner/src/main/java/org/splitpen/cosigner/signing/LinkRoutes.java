package org.splitpen.cosigner.signing;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.cosigner.cards.Batches;
import org.splitpen.cosigner.coordinators.Messages;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.audit.Laggards;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.links.ClockWatch;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.party.links.LinkTable;
import org.splitpen.party.monitoring.Meters;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.MemoryBudget;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The one route for every protocol's links (docs/protocol.md, sections 3 to 5). */
@RestController
final class LinkRoutes implements AutoCloseable {
  private final LinkTable<Link> links;
  private final MemoryBudget incoming;
  private final Store store;
  private final Shares shares;
  private final Faults faults;
  private final Consent consent;
  private final Laggards laggards;
  private final Batches batches;

  LinkRoutes(
      Store store,
      Shares shares,
      Faults faults,
      HsmWatch hsm,
      Consent consent,
      Laggards laggards,
      Batches batches,
      Meters meters) {
    this.batches = batches;
    this.consent = consent;
    this.laggards = laggards;
    this.links =
        new LinkTable<Link>(store, hsm, new ClockWatch(System::currentTimeMillis)).shownIn(meters);
    this.incoming = MemoryBudget.of(LinkTable.halfOfPoolMemory(store));
    this.store = store;
    this.shares = shares;
    this.faults = faults;
  }

  @PostMapping(
      path = "/v1/keys/{key}/links/{link}/{action}",
      consumes = Messages.TYPE,
      produces = Messages.TYPE)
  @Route(action = "link", roles = Role.COORDINATOR)
  byte[] answer(
      Act act,
      @PathVariable String key,
      @PathVariable UUID link,
      @PathVariable String action,
      HttpServletRequest request)
      throws IOException {
    LinkAction asked = Messages.action(LinkAction.class, action);
    String name = asked == LinkAction.SIGN ? "sign" : "link." + asked;
    act.note(event -> event.action(name));
    act.countAs(name);
    Key held =
        store.read(tables -> {
          Key found = KeyAccess.visible(tables, act, key);
          Faults.welcome(tables, act.caller().id());
          if (asked == LinkAction.SIGN) {
            Batches.requireNoCard(tables, found);
          }
          return found;
        });
    String id = held.id() + "/" + link;
    Link live = asked == LinkAction.OPEN ? open(id, held) : existing(id, held);
    int limit =
        asked == LinkAction.WRAP ? Batches.MAX_MESSAGE_BYTES : live.state().maxMessageBytes();
    if (request.getContentLengthLong() > limit) {
      // No batch awaits so long a message, though one that was dropped may have.
      throw new Problem(
          ProblemType.OUT_OF_STEP,
          "the message is longer than the %d bytes that the link awaits".formatted(limit),
          "try again");
    }
    try (var _ = Messages.lease(incoming, request, limit);
        var _ = live.step()) {
      byte[] message = Messages.read(request, limit);
      return faults.judging(
          held.holders(),
          () ->
              switch (asked) {
                case OPEN, STEP -> {
                  store.read(tables -> KeyAccess.requireCurrent(tables, live.run()));
                  yield live.state().answer(message);
                }
                case WRAP -> batches.wrap(act, live.run(), live.state(), message);
                case SIGN ->
                    sign(act, held, live, message, request.getHeader(SignedRequest.HEADER));
              });
    }
  }

  private Link open(String id, Key key) {
    KeyAccess.requireEnabled(key);
    LinkContext context = shares.linkContext(key, store.identity().fingerprint());
    return links.findOrMake(id, () -> new Link(key, context));
  }

  private Link existing(String id, Key key) {
    return links
        .find(id)
        .orElseThrow(() -> {
          KeyAccess.requireEnabled(key);
          return new Problem(
              ProblemType.OUT_OF_STEP, "the link has ended, or was lost in a restart", "try again");
        });
  }

  /**
   * The presignature is gone whatever happens next, and our part leaves only once it is on record.
   */
  private byte[] sign(Act act, Key key, Link link, byte[] message, @Nullable String signedRequest)
      throws ProtocolFailure {
    try (SigningRequest request = link.state().take(message)) {
      Asking asking = Asking.judged(store, consent, act, key, request, signedRequest);
      if (asking.mustWait()) {
        throw Consent.awaiting(key, "it is not yet approved");
      }
      SigningAnswer answer = request.sign();
      if (!(answer instanceof PartialSignature part)) {
        act.countAs("link.step");
        store.read(tables -> KeyAccess.requireCurrent(tables, link.run()));
        return answer.reply();
      }
      act.change(tables -> {
        // A card may have been enrolled while the message arrived.
        Batches.requireNoCard(tables, key);
        asking.record(consent, tables, act, link.run(), request, part);
      });
      laggards.signedWith(act.caller().id());
      return part.reply();
    }
  }

  @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
  void sweep() {
    links.sweep();
  }

  @Override
  public void close() {
    links.close();
  }
}
