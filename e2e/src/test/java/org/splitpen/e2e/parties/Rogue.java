package org.splitpen.e2e.parties;

import java.security.PublicKey;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.splitpen.api.Role;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.Connection;
import org.splitpen.api.enrolment.Invitation;
import org.splitpen.api.enrolment.Redemption;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.api.profile.Profile;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.blind.BlindCoordinator;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.NewShare;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Progress;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.Relay;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalLink;

/** A coordinator that a cosigner has enrolled, and that sends whatever a test has it send. */
final class Rogue implements AutoCloseable {
  private static final SecureRandom RANDOM = new SecureRandom();

  final ClientKey key = ClientKey.generate();
  final ClientKey auditKey = ClientKey.generate();
  final Profile profile;
  private final Connection connection;
  private final LocalParty cosigner;

  /** A run in which the cosigner has sent its PREPARED. */
  record Decided(Commit commit, Prepared theirs, SecretScalar share) {
    Proposal proposal() {
      return commit.proposal();
    }
  }

  Rogue(LocalParty cosigner) {
    this.cosigner = cosigner;
    var invitation =
        Invitation.parse(cosigner.invite("rogue " + UUID.randomUUID(), Role.COORDINATOR, null));
    var identity = Identity.signed("coordinator", "rogue", null, key, auditKey.publicKey());
    profile =
        Profile.of(
            Redemption.of(invitation, key, identity).send(invitation), key, invitation.url());
    connection = profile.connect();
  }

  String fingerprint() {
    return Fingerprint.of(key.publicKey());
  }

  Proposal propose() {
    return propose(KeyId.random(RANDOM), key.publicKey(), cosigner.store.identity().key());
  }

  Proposal propose(String protocol, boolean imported) {
    Proposal usual = propose();
    return new Proposal(
        usual.keyId(),
        usual.keyName(),
        usual.curve(),
        protocol,
        1,
        1,
        usual.holders(),
        List.of(),
        null,
        usual.ckaId(),
        imported);
  }

  static Proposal propose(KeyId id, PublicKey... identities) {
    var holders =
        IntStream.range(0, identities.length)
            .mapToObj(i -> new Holder(i + 1, identities[i].getEncoded()));
    return new Proposal(
        id, UUID.randomUUID().toString(), Curve.P256, Protocols.DEFAULT, 1, 1, holders.toList());
  }

  byte[] send(Proposal run) {
    return send(run, RunAction.BEGIN, run.encode());
  }

  byte[] send(Proposal run, RunAction action, byte[] message) {
    return post(
        "/v1/keys/%s/runs/%d/%d/%s".formatted(run.keyId(), run.epoch(), run.attempt(), action),
        message);
  }

  byte[] send(Proposal key, UUID link, LinkAction action, byte[] message) {
    return post("/v1/keys/%s/links/%s/%s".formatted(key.keyId(), link, action), message);
  }

  /** Asks for the cosigner's part of a signature, with whatever a client is said to have signed. */
  byte[] sign(Proposal key, UUID link, byte[] message, String signedRequest) {
    return connection.binary(
        "/v1/keys/%s/links/%s/sign".formatted(key.keyId(), link),
        signedRequest == null ? Map.of() : Map.of(SignedRequest.HEADER, signedRequest),
        message,
        1 << 24,
        Call.within(Duration.ofSeconds(30)));
  }

  private byte[] post(String path, byte[] message) {
    return connection.binary(path, message, 1 << 24, Call.within(Duration.ofSeconds(30)));
  }

  Generation begin(Proposal proposal) {
    return Generation.begin(proposal, 1, key::sign, RANDOM);
  }

  /** A run whose rounds are over, and what the cosigner answered to the last. */
  @SuppressWarnings("ArrayRecordComponent")
  record Dealt(NewShare share, byte[] reply) {}

  Dealt deal(Proposal proposal) throws ProtocolFailure {
    return deal(proposal, begin(proposal));
  }

  Dealt deal(Proposal proposal, Generation first) throws ProtocolFailure {
    Progress progress = first;
    byte[] theirs = send(proposal);
    while (progress instanceof Generation round) {
      List<byte[]> messages = List.of(round.message(), theirs);
      progress = round.receive(messages);
      theirs = send(proposal, RunAction.ROUND, Relay.pack(messages));
    }
    return new Dealt((NewShare) progress, theirs);
  }

  Decided decide() throws ProtocolFailure {
    return decide(propose());
  }

  private Decided decide(Proposal proposal) throws ProtocolFailure {
    Dealt dealt = deal(proposal);
    NewShare share = dealt.share;
    byte[] theirs = dealt.reply;
    Prepared own = share.prepare(new byte[0], List.of(), key::sign);
    return new Decided(
        Commit.of(own, List.of(own.encode(), theirs)), Prepared.decode(theirs), share.share());
  }

  Decided createKey() throws ProtocolFailure {
    return createKey(propose());
  }

  Decided createKey(Proposal proposal) throws ProtocolFailure {
    Decided run = decide(proposal);
    send(run.proposal(), RunAction.COMMIT, run.commit().encode());
    return run;
  }

  /** The message that asks for a signature, on a new link with this id. */
  byte[] signingMessage(Decided run, UUID id) throws ProtocolFailure {
    Presignature presignature = presign(run, id, 8).getFirst();
    return ((Turn.Send<?>) presignature.sign(LocalPair.DIGEST, "somebody\nelse")).message();
  }

  List<Presignature> presign(Decided run, UUID id, int count) throws ProtocolFailure {
    CoordinatorLink link = open(run, id);
    LocalLink.Peer peer = message -> send(run.proposal(), id, LinkAction.STEP, message);
    return LocalLink.drive(link.presign(count), peer);
  }

  /** Opens a blind request at one of the cosigner's replicas. */
  void openBlind(Decided run, LocalParty replica) {
    try (var there = profile.at(List.of(replica.store.config().url())).connect();
        var first = new BlindCoordinator(context(run))) {
      there.binary(
          "/v1/keys/" + run.proposal().keyId() + "/blind-requests",
          first.message(),
          256,
          Call.within(Duration.ofSeconds(30)));
    }
  }

  private static LinkContext context(Decided run) {
    return new LinkContext(run.commit().key(), 2, run.share()::secretCopy, RANDOM);
  }

  CoordinatorLink open(Decided run, UUID id) throws ProtocolFailure {
    var opened = new AtomicBoolean();
    LocalLink.Peer peer =
        message ->
            send(
                run.proposal(),
                id,
                opened.getAndSet(true) ? LinkAction.STEP : LinkAction.OPEN,
                message);
    return LocalLink.drive(
        Protocols.named(Protocols.DEFAULT).orElseThrow().open(context(run)), peer);
  }

  @Override
  public void close() {
    connection.close();
  }
}
