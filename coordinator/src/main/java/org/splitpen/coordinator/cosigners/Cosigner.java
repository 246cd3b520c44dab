package org.splitpen.coordinator.cosigners;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.approvals.Question;
import org.splitpen.api.certs.NewChain;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.Connection;
import org.splitpen.api.client.Urls;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.api.peers.Changes;
import org.splitpen.api.replicas.ReplicaView;
import org.splitpen.api.status.Status;
import org.splitpen.api.tls.Credential;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.blind.BlindCoordinator;
import org.splitpen.store.identity.HsmKey;
import org.splitpen.store.peers.Peer;
import org.splitpen.store.sealing.Run;

/**
 * One cosigner's routes, at one of its replicas. What it refuses comes back as a problem that says
 * who refused.
 */
public final class Cosigner implements AutoCloseable {
  /**
   * What a cosigner can truly say to our clients. It must not tell them that their PIN is wrong.
   */
  private static final Set<ProblemType> PASSED_ON =
      Set.of(
          ProblemType.KEY_DISABLED,
          ProblemType.KEY_BUSY,
          ProblemType.CARD_REQUIRED,
          ProblemType.POLICY_REFUSED,
          ProblemType.SUSPENDED,
          ProblemType.AWAITING_APPROVAL,
          ProblemType.UNPINNED_HOLDER,
          ProblemType.UNPINNED_COMMITTEE,
          ProblemType.STALE_KIT,
          ProblemType.PEER_REFUSED,
          ProblemType.PEER_FAULT,
          ProblemType.NAME_TAKEN,
          ProblemType.CKA_ID_TAKEN,
          ProblemType.OUT_OF_STEP,
          ProblemType.OVERLOADED,
          ProblemType.HSM_UNAVAILABLE,
          ProblemType.STORE_UNAVAILABLE);

  private final Peer peer;
  private final Connection connection;
  private final BiConsumer<Cosigner, Problem> failed;
  private volatile boolean closed;

  /** {@code failed} hears when this replica has a trouble that another may not have. */
  Cosigner(Peer peer, String url, HsmKey identityKey, BiConsumer<Cosigner, Problem> failed) {
    this.peer = peer;
    this.failed = failed;
    this.connection =
        Connection.toPeer(
            peer.describe(),
            Urls.checked(url),
            peer.fingerprint(),
            new Credential(identityKey, Pem.certificate(requireNonNull(peer.certificate()))));
  }

  public String name() {
    return peer.name();
  }

  /** It has been given up, and with it every link that ends there. */
  public boolean isClosed() {
    return closed;
  }

  /** Asks past {@code failed}, for whoever watches the replicas. */
  void requireReady(Call call) {
    connection.json("GET", ReplicaView.READY, null, 0, call);
  }

  Status status(Call call) {
    return asking(() -> connection.json("GET", "/v1/status", null, Status.class, call));
  }

  KeyHealth health(String key, Call call) {
    String path = "/v1/keys/" + key + "/health";
    return asking(true, () -> connection.brief("GET", path, null, KeyHealth.class, call));
  }

  /** Whether its policy would have a signature wait for approvers. */
  public Question.Answer ask(String key, Question question, Call call) {
    String path = "/v1/keys/" + key + "/questions";
    return asking(() -> connection.brief("POST", path, question, Question.Answer.class, call));
  }

  /** Gives the cosigner a copy of a key's chain for its kits, or an empty one to drop its copy. */
  public void copyChain(String key, List<String> chain, Call call) {
    asking(() ->
        connection.json(
            "PUT", "/v1/keys/" + key + "/certificates", new NewChain(chain, null), call));
  }

  public Changes exchange(Changes own, Call call) {
    return asking(() -> connection.json("POST", "/v1/changes", own, Changes.class, call));
  }

  public byte[] send(Run run, RunAction action, byte[] message, int maxReplyBytes, Call call) {
    String path =
        "/v1/keys/%s/runs/%d/%d/%s".formatted(run.key(), run.epoch(), run.attempt(), action);
    return asking(() -> connection.binary(path, message, maxReplyBytes, call));
  }

  public byte[] send(
      String key,
      String link,
      LinkAction action,
      byte[] message,
      int maxReplyBytes,
      Map<String, String> headers,
      Call call) {
    String path = "/v1/keys/" + key + "/links/" + link + "/" + action;
    return asking(true, () -> connection.binary(path, headers, message, maxReplyBytes, call));
  }

  /** {@code step} is empty to open a request, and then a slash and its id. */
  public byte[] blind(
      String key, String step, byte[] message, Map<String, String> headers, Call call) {
    String path = "/v1/keys/" + key + "/blind-requests" + step;
    return asking(
        () -> connection.binary(path, headers, message, BlindCoordinator.MAX_REPLY_BYTES, call));
  }

  /** Any of its JSON routes. */
  public <T> T json(String method, String path, @Nullable Object body, Class<T> type, Call call) {
    return asking(() -> connection.json(method, path, body, type, call));
  }

  private <T> T asking(Supplier<T> call) {
    return asking(false, call);
  }

  /** In a run, a lack of material would have callers begin new runs without a pause. */
  private <T> T asking(boolean mayLackMaterial, Supplier<T> call) {
    try {
      return call.get();
    } catch (Problem problem) {
      if (problem.type().isOfOneReplica()) {
        failed.accept(this, problem);
      }
      throw (problem.party().isPresent() ? retold(problem, mayLackMaterial) : problem)
          .at(peer.name());
    }
  }

  private Problem retold(Problem said, boolean mayLackMaterial) {
    String detail = "%s says: %s".formatted(peer.describe(), said.detail());
    if (said.type() == ProblemType.NOT_ENROLLED) {
      return new Problem(
          ProblemType.PEER_REFUSED,
          detail,
          "ask its administrator for an invitation, and run splitpen pair");
    }
    if (said.type() == ProblemType.UNKNOWN_KEY) {
      return new Problem(
          ProblemType.OUT_OF_STEP,
          detail,
          "if its database was restored, it catches up by itself within 5 s");
    }
    boolean passedOn =
        PASSED_ON.contains(said.type())
            || (mayLackMaterial && said.type() == ProblemType.MATERIAL_PENDING);
    return new Problem(passedOn ? said.type() : ProblemType.INTERNAL, detail, said.next());
  }

  @Override
  public void close() {
    closed = true;
    connection.close();
  }
}
