package org.splitpen.protocol.generation;

import static org.splitpen.protocol.Edits.flip;
import static org.splitpen.protocol.Edits.overwrite;
import static org.splitpen.protocol.Edits.resize;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.generation.ImportRounds.marked;
import static org.splitpen.protocol.generation.ImportRounds.messagesOf;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.OutOfStep.Reason;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.memory.SoftwareIdentity;
import org.splitpen.protocol.wire.Writer;

/** Section 2.6: the coordinator, a cosigner and the importer each trip the checks on them. */
class DishonestImportTest {
  private static final Curve CURVE = Curve.P256;
  private static final Point G = Scalar.of(CURVE, 1).timesBase();
  private static final int COSIGNER = 2;

  private final ImportRounds run = new ImportRounds();
  private final SoftwareIdentity puppet = new SoftwareIdentity(run.random);

  private Importer dealOfAnotherKey() throws ProtocolFailure {
    SecretScalar other = SecretScalar.random(CURVE, run.random);
    return Importer.deal(run.order, run.proposal.encode(), run.offers, other, run.random);
  }

  private byte[] offerOf(int holder, byte[] runKey) {
    return Offers.round(run.proposal, holder).sign(runKey, run.holders.identity(holder));
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "name", "curve", "protocol", "swap", "add", "drop", "mark"})
  void aCoordinatorProposesWhatTheImporterDidNotOrder(String change) {
    var holders = new ArrayList<Holder>(run.proposal.holders());
    switch (change) {
      case "swap" -> holders.set(1, puppet.asHolder(2));
      case "add" -> holders.add(puppet.asHolder(4));
      case "drop" -> holders.removeLast();
      default -> {}
    }
    var other =
        new Proposal(
            change.equals("id") ? KeyId.random(run.random) : run.order.keyId(),
            change.equals("name") ? "another" : run.order.keyName(),
            change.equals("curve") ? Curve.P384 : CURVE,
            change.equals("protocol") ? "weaker" : run.order.protocol(),
            1,
            1,
            holders);
    Proposal shown = marked(other, !change.equals("mark"));
    var offers = new ArrayList<byte[]>();
    for (Holder holder : holders) {
      int j = holder.index();
      var signer = run.proposal.holders().contains(holder) ? run.holders.identity(j) : puppet;
      offers.add(Generation.begin(shown, j, signer, run.random).message());
    }

    assertFault(COORDINATOR, Check.IMPORT_ORDER, () -> run.deal(shown, offers));
  }

  @Test
  void aCoordinatorPassesARefreshOffAsTheImport() throws Exception {
    SharedKey key = run.finish(dealOfAnotherKey().message()).getFirst().key();

    assertFault(
        COORDINATOR,
        Check.IMPORT_ORDER,
        () -> run.deal(Proposal.toRefresh(key, 1, List.of()), run.offers));
  }

  @Test
  void aCoordinatorOffersItsOwnRunKeyAsTheCosigners() {
    byte[] forged =
        Offers.round(run.proposal, COSIGNER)
            .sign(new RunKey(run.random).publicKey(), run.holders.identity(COORDINATOR));

    assertFault(
        COORDINATOR,
        Check.IDENTITY_SIGNATURE,
        () -> run.deal(run.proposal, run.offersWith(COSIGNER, forged)));
  }

  @Test
  void aCoordinatorReplaysTheCosignersOfferForAnotherKey() {
    var earlier =
        new Proposal(
            KeyId.random(run.random),
            run.order.keyName(),
            CURVE,
            run.order.protocol(),
            1,
            1,
            run.proposal.holders());
    byte[] old = run.begin(marked(earlier, true)).get(1).message();

    assertOutOfStep(Reason.OTHER_KEY, () -> run.deal(run.proposal, run.offersWith(COSIGNER, old)));
  }

  @Test
  void aCoordinatorLeavesOutAnOfferOrTheSplit() {
    assertFault(COORDINATOR, Check.RELAY, () -> run.deal(run.proposal, run.offers.subList(0, 2)));
    assertFault(COORDINATOR, Check.RELAY, () -> run.states.get(1).receive(run.offers));
    assertFault(COORDINATOR, Check.RELAY, () -> run.states.get(2).receive(List.of()));
  }

  @Test
  void aCoordinatorRelaysAnOlderOfferOfTheCosigners() throws Exception {
    byte[] split = run.deal().message();
    Generation restarted = run.begin(run.proposal).get(1);

    assertFault(COORDINATOR, Check.RELAY, () -> restarted.receive(run.relayed(split)));
  }

  @Test
  void aCoordinatorChangesItsOfferAfterTheSplit() throws Exception {
    List<byte[]> messages = run.relayed(run.deal().message());
    messages.set(0, offerOf(COORDINATOR, new RunKey(run.random).publicKey()));

    assertFault(COORDINATOR, Check.DEALING_PROOF, () -> run.states.get(1).receive(messages));
  }

  /** Q, the slope, the proof's T, and a share that is not even this holder's. */
  @ParameterizedTest
  @ValueSource(ints = {0, 65, 130, -65})
  void aCoordinatorAltersTheSplit(int offset) throws Exception {
    byte[] altered = overwrite(run.deal().message(), offset, G.encode());

    assertFault(COORDINATOR, Check.DEALING_PROOF, () -> run.receive(COSIGNER, altered));
  }

  /** The lines x + 2z and (x + 2) + z meet at the cosigner's share. */
  @Test
  void aCoordinatorLaysAnotherLineThroughTheCosignersShare() throws Exception {
    Offers offers = Offers.verified(run.proposal, Importer.INDEX, run.offers);
    Point slope = Scalar.of(CURVE, 2).timesBase();
    var ciphertexts = new ArrayList<byte[]>();
    for (int j = 1; j <= 3; j++) {
      var value = run.x.secretCopy().add(Scalar.of(CURVE, 2L * j));
      byte[] info = offers.info(j, run.x.timesBase(), slope);
      ciphertexts.add(RunKey.encrypt(offers.runKey(j), info, value, run.random).orElseThrow());
    }
    SecretScalar other = run.x.secretCopy().add(Scalar.of(CURVE, 2));
    byte[] split = Split.proven(offers, other, G, ciphertexts, run.random).encode();

    assertFault(COORDINATOR, Check.DEALT_SHARE, () -> run.receive(COSIGNER, split));
  }

  @Test
  void aCoordinatorShowsTwoCosignersTwoSplits() throws Exception {
    byte[] split = run.deal().message();
    var states =
        List.of(
            run.receive(1, split),
            run.receive(2, split),
            run.receive(3, dealOfAnotherKey().message()));

    assertFault(COORDINATOR, Check.TRANSCRIPT, () -> states.get(1).receive(messagesOf(states)));
  }

  @Test
  void aCoordinatorImportsAKeyOfItsOwnInstead() throws Exception {
    Importer importer = run.deal();
    byte[] commit = run.commit(run.finish(dealOfAnotherKey().message())).encode();

    assertFault(COORDINATOR, Check.AGREEMENT, () -> importer.confirm(commit));
  }

  @Test
  void aCoordinatorClaimsACommitThatACosignerNeverSigned() throws Exception {
    Importer importer = run.deal();
    List<NewShare> shares = run.finish(importer.message());
    List<byte[]> prepared =
        shares.stream()
            .map(it -> it.prepare(new byte[0], List.of(), run.holders.identity(1)).encode())
            .toList();
    byte[] commit = new Writer().u8(1).bytes(Relay.pack(prepared)).finish();

    assertFault(COORDINATOR, Check.IDENTITY_SIGNATURE, () -> importer.confirm(commit));
  }

  @Test
  void aCoordinatorRelaysASplitInARunThatIsNotMarked() throws Exception {
    List<Generation> states = run.begin(marked(run.proposal, false));
    var messages = new ArrayList<>(messagesOf(states));
    messages.add(run.deal().message());

    assertFault(COORDINATOR, Check.RELAY, () -> states.get(1).receive(messages));
  }

  @Test
  void aCosignerOffersARunKeyOfTheWrongLength() {
    List<byte[]> offers = run.offersWith(COSIGNER, offerOf(COSIGNER, new byte[32]));

    assertFault(COSIGNER, Check.ENCODING, () -> Offers.check(run.proposal, offers));
    assertFault(COSIGNER, Check.ENCODING, () -> run.deal(run.proposal, offers));
  }

  /** Anybody, the coordinator included, could decrypt what was sent to it. */
  @Test
  void aCosignerOffersARunKeyOfSmallOrder() {
    byte[] offer = offerOf(COSIGNER, new byte[RunKey.PUBLIC_BYTES]);

    assertFault(
        COSIGNER, Check.ENCODING, () -> run.deal(run.proposal, run.offersWith(COSIGNER, offer)));
  }

  @Test
  void aCosignerSignsItsOfferBadly() {
    List<byte[]> offers = run.offersWith(COSIGNER, flip(run.offers.get(1), -1));

    assertFault(COSIGNER, Check.IDENTITY_SIGNATURE, () -> Offers.check(run.proposal, offers));
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1, 65})
  void anImporterSendsASplitOfTheWrongLength(int change) throws Exception {
    byte[] split = resize(run.deal().message(), change);

    assertFault(COORDINATOR, Check.ENCODING, () -> run.receive(COSIGNER, split));
  }

  @Test
  void anImporterClaimsAPublicKeyThatItHasNoKeyFor() throws Exception {
    byte[] split = overwrite(dealOfAnotherKey().message(), 0, run.x.timesBase().encode());

    assertFault(COORDINATOR, Check.DEALING_PROOF, () -> run.receive(COORDINATOR, split));
  }

  /** The line is x + z, and the proof is good. */
  @ParameterizedTest
  @ValueSource(strings = {"off the line", "another holder's info", "another holder's run key"})
  void anImporterDealsABadShare(String flaw) throws Exception {
    Offers offers = Offers.verified(run.proposal, Importer.INDEX, run.offers);
    var ciphertexts = new ArrayList<byte[]>();
    for (int j = 1; j <= 3; j++) {
      String own = j == COSIGNER ? flaw : "";
      var value = run.x.secretCopy().add(Scalar.of(CURVE, own.equals("off the line") ? 7 : j));
      byte[] runKey = offers.runKey(own.endsWith("run key") ? 3 : j);
      byte[] info = offers.info(own.endsWith("info") ? 3 : j, run.x.timesBase(), G);
      ciphertexts.add(RunKey.encrypt(runKey, info, value, run.random).orElseThrow());
    }
    byte[] split = Split.proven(offers, run.x, G, ciphertexts, run.random).encode();

    run.receive(COORDINATOR, split).close();
    assertFault(COORDINATOR, Check.DEALT_SHARE, () -> run.receive(COSIGNER, split));
  }
}
