package org.splitpen.api.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.audit.AuditPage;
import org.splitpen.api.certs.NewChain;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.committees.NewCommittee;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.config.ConfigItem;
import org.splitpen.api.config.ConfigOrder;
import org.splitpen.api.config.ConfigPart;
import org.splitpen.api.drills.Drill;
import org.splitpen.api.drills.DrillAnswer;
import org.splitpen.api.drills.Drilled;
import org.splitpen.api.drills.NewDrill;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.enrolment.Invited;
import org.splitpen.api.enrolment.Login;
import org.splitpen.api.enrolment.NewGrant;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.enrolment.Pin;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.kits.KitContents;
import org.splitpen.api.kits.KitReceipt;
import org.splitpen.api.peers.NewHolder;
import org.splitpen.api.peers.Pairing;
import org.splitpen.api.peers.PeerUrl;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.profile.Profile;
import org.splitpen.api.replicas.ReplicaView;
import org.splitpen.api.status.Status;

/** The /v1 routes, called as a profile's client. Every failure is a {@link Problem}. */
public final class PartyClient implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration KEY_PATIENCE = Duration.ofSeconds(60);

  private final Connection connection;

  public PartyClient(Profile profile) {
    this.connection = profile.connect();
  }

  public Status status() {
    return call("GET", "/v1/status", null, Status.class);
  }

  public Identity identity() {
    return call("GET", "/v1/identity", null, Identity.class).verified("the party's answer");
  }

  public void clearAlarms() {
    call("DELETE", "/v1/alarms", null);
  }

  public void login(@Nullable String pin) {
    call("POST", "/v1/login", new Login(pin));
  }

  /** Fails if the client has a PIN or is locked. It does not count as a wrong PIN. */
  public void loginWithoutPin() {
    login(null);
  }

  /** Without their chains. */
  public List<KeyView> keys() {
    return List.of(call("GET", "/v1/keys?chains=false", null, KeyView[].class));
  }

  public Optional<KeyView> keyNamed(String name) {
    String path = "/v1/keys?name=" + URLEncoder.encode(name, UTF_8);
    return Stream.of(call("GET", path, null, KeyView[].class))
        .filter(key -> key.name().equals(name))
        .findFirst();
  }

  public KeyView createKey(NewKey request) {
    return connection.json("POST", "/v1/keys", request, KeyView.class, Call.within(KEY_PATIENCE));
  }

  public KeyView refresh(String keyId, Refresh request) {
    return connection.json(
        "POST",
        "/v1/keys/" + keyId + "/refresh",
        request,
        KeyView.class,
        Call.within(KEY_PATIENCE));
  }

  /** One of the named actions of the key's protocol. */
  public KeyView act(String keyId, String action) {
    return call("POST", "/v1/keys/" + keyId + "/actions/" + action, null, KeyView.class);
  }

  public KeyView setEnabled(String keyId, boolean enabled) {
    String path = "/v1/keys/" + keyId + (enabled ? "/enable" : "/disable");
    return call("POST", path, null, KeyView.class);
  }

  public KeyView deleteKey(String keyId) {
    return call("POST", "/v1/keys/" + keyId + "/delete", null, KeyView.class);
  }

  /** Fails as a signature with the key would now, as far as that is known without signing. */
  public KeyHealth health(String keyId) {
    return call("GET", "/v1/keys/" + keyId + "/health", null, KeyHealth.class);
  }

  public KeyView putChain(String keyId, NewChain chain) {
    return call("PUT", "/v1/keys/" + keyId + "/certificates", chain, KeyView.class);
  }

  public KeyView removeChain(String keyId) {
    return call("DELETE", "/v1/keys/" + keyId + "/certificates", null, KeyView.class);
  }

  public Signed sign(String keyId, byte[] digest, @Nullable String pin) {
    var request = new SignRequest(HexFormat.of().formatHex(digest), pin);
    return call("POST", "/v1/keys/" + keyId + "/signatures", request, Signed.class);
  }

  public Invited invite(NewInvitation request) {
    return call("POST", "/v1/invitations", request, Invited.class);
  }

  public List<ClientView> clients() {
    return List.of(call("GET", "/v1/clients", null, ClientView[].class));
  }

  public ClientView revoke(String clientId) {
    return call("POST", "/v1/clients/" + clientId + "/revoke", null, ClientView.class);
  }

  public ClientView setPin(String clientId, String pin) {
    return call("PUT", "/v1/clients/" + clientId + "/pin", new Pin(pin), ClientView.class);
  }

  public ClientView grant(String clientId, String keyId, boolean certs) {
    return call("PUT", grantPath(clientId, keyId), new NewGrant(certs), ClientView.class);
  }

  public ClientView ungrant(String clientId, String keyId) {
    return call("DELETE", grantPath(clientId, keyId), null, ClientView.class);
  }

  public PeerView pair(Pairing request) {
    return call("POST", "/v1/peers", request, PeerView.class);
  }

  public PeerView addHolder(NewHolder request) {
    return call("POST", "/v1/holders", request, PeerView.class);
  }

  public void removeHolder(String fingerprint) {
    call("DELETE", "/v1/holders/" + fingerprint, null);
  }

  public List<PeerView> peers() {
    return List.of(call("GET", "/v1/peers", null, PeerView[].class));
  }

  public PeerView clearPeer(String fingerprint) {
    return call("POST", "/v1/peers/" + fingerprint + "/clear", null, PeerView.class);
  }

  public PeerView setPeerUrls(String fingerprint, List<String> urls) {
    var order = new PeerUrl(urls.getFirst(), urls.subList(1, urls.size()));
    return call("PUT", "/v1/peers/" + fingerprint + "/url", order, PeerView.class);
  }

  public List<ReplicaView> replicas() {
    return List.of(call("GET", "/v1/replicas", null, ReplicaView[].class));
  }

  public void forgetReplica(String url) {
    call("DELETE", "/v1/replicas?url=" + URLEncoder.encode(url, UTF_8), null);
  }

  /** Fails unless the process that answers has its database and its HSM. */
  public void requireReady() {
    call("GET", ReplicaView.READY, null);
  }

  public CommitteeView addCommittee(NewCommittee request) {
    return call("POST", "/v1/committees", request, CommitteeView.class);
  }

  public List<CommitteeView> committees() {
    return List.of(call("GET", "/v1/committees", null, CommitteeView[].class));
  }

  public void retireCommittee(String id) {
    call("DELETE", "/v1/committees/" + id, null);
  }

  public Drill drill(@Nullable String committee) {
    return call("POST", "/v1/drills", new NewDrill(committee), Drill.class);
  }

  public Drilled answerDrill(String answer) {
    return call("POST", "/v1/drills/answers", new DrillAnswer(answer), Drilled.class);
  }

  public ConfigFile exportConfig() {
    return call("POST", "/v1/config/export", null, ConfigFile.class);
  }

  /** Uploads a config file, and returns what applying it would do. */
  public List<ConfigItem> reviewConfig(byte[] file) {
    ConfigPart.of(file).forEach(part -> call("POST", "/v1/config/parts", part));
    String path = "/v1/config/uploads/" + Fingerprint.of(file);
    return List.of(
        connection.json("GET", path, null, ConfigItem[].class, Call.within(KEY_PATIENCE)));
  }

  public List<ConfigItem> applyConfig(ConfigOrder order) {
    return List.of(
        connection.json(
            "POST", "/v1/config/apply", order, ConfigItem[].class, Call.within(KEY_PATIENCE)));
  }

  public KitContents kit() {
    return call("GET", "/v1/kit", null, KitContents.class);
  }

  /** A key's file for a kit. */
  public byte[] kitKey(String keyId) {
    return connection.json("GET", "/v1/kit/keys/" + keyId, null, Call.within(PATIENCE));
  }

  public void confirmKit(KitReceipt receipt) {
    call("POST", "/v1/kit/receipts", receipt);
  }

  /**
   * One page of the audit log, oldest first.
   *
   * @param after a page's {@code next}, or 0 for the first page
   * @param last start at most this many records before the end
   */
  public AuditPage audit(@Nullable String keyId, long after, @Nullable Integer last) {
    String path =
        "/v1/audit?after="
            + after
            + (keyId == null ? "" : "&key=" + keyId)
            + (last == null ? "" : "&last=" + last);
    return call("GET", path, null, AuditPage.class);
  }

  private static String grantPath(String clientId, String keyId) {
    return "/v1/clients/" + clientId + "/grants/" + keyId;
  }

  /** For routes that need their own deadline or body. It closes with this client. */
  public Connection connection() {
    return connection;
  }

  /** Any route, within the usual deadline. */
  public <T> T call(String method, String path, @Nullable Object body, Class<T> type) {
    return connection.json(method, path, body, type, Call.within(PATIENCE));
  }

  public void call(String method, String path, @Nullable Object body) {
    connection.json(method, path, body, Call.within(PATIENCE));
  }

  @Override
  public void close() {
    connection.close();
  }
}
