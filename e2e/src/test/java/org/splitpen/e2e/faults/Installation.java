package org.splitpen.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.committees.NewCommittee;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.peers.Pairing;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.e2e.product.Scratch;

/** A coordinator and a cosigner, from the built product. */
final class Installation implements AutoCloseable {
  private final Map<PartyRole, Party> parties = new ConcurrentSkipListMap<>();

  void init(Scratch scratch, Layout layout) {
    Waiting.forAll(
        List.of(PartyRole.values()),
        role -> {
          parties.put(role, new Party(scratch.shell(), role, layout.replicasOf(role)));
          party(role).init();
        });
  }

  /** {@code replace}: each takes the place of a peer that was lost. */
  void serveAndPair(Committee committee, boolean replace) {
    Waiting.forAll(
        parties(),
        party -> {
          party.serve();
          add(committee, party);
        });
    var invite =
        new NewInvitation("coordinator", Role.COORDINATOR, null, null, null, null, replace);
    String invitation = cosigner().admin().invite(invite).invitation();
    coordinator().admin().pair(new Pairing(invitation, null, replace));
  }

  static void add(Committee committee, Party party) {
    String document = new String(committee.encode(), UTF_8);
    party.admin().addCommittee(new NewCommittee(document, null, false, false, null));
  }

  Party party(PartyRole role) {
    return parties.get(role);
  }

  Party coordinator() {
    return party(COORDINATOR);
  }

  Party cosigner() {
    return party(COSIGNER);
  }

  List<Party> parties() {
    return List.copyOf(parties.values());
  }

  @Override
  public void close() {
    Waiting.forAll(parties(), Party::close);
  }
}
