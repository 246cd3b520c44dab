package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import org.splitpen.alternatives.TestParts;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditPage;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.committees.NewCommittee;
import org.splitpen.api.enrolment.Invitation;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.enrolment.Redemption;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.kits.KitContents;
import org.splitpen.api.kits.KitReceipt;
import org.splitpen.api.profile.Profile;
import org.splitpen.api.status.Status;
import org.splitpen.api.tls.Credential;
import org.splitpen.api.tls.Trust;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.kit.KitWriter;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.coordinator.CoordinatorServer;
import org.splitpen.cosigner.CosignerServer;
import org.splitpen.e2e.product.Shell;
import org.splitpen.party.protocols.PartMaker;
import org.splitpen.party.server.Server;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Material;
import org.splitpen.store.Store;
import org.splitpen.store.TestPostgres;
import org.splitpen.store.database.Database;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.hsm.SoftHsm;
import org.splitpen.store.setup.ReplicaSetup;
import org.splitpen.store.setup.Setup;
import org.springframework.context.ConfigurableApplicationContext;

/** A real server on a real SoftHSM and database, in the tests' own process. */
final class LocalParty implements AutoCloseable {
  private static final Set<String> HSM_STEPS =
      Set.of("createSealingKey", "encrypt", "decrypt", "destroy");

  final Fuse fuse = new Fuse();
  final Wire wire = new Wire();
  final AtomicInteger partsMade = new AtomicInteger();
  final PartyFolder folder;
  final PartyRole role;
  Store store;
  PartyClient admin;

  private Database database;
  private ConfigurableApplicationContext server;

  private LocalParty(PartyRole role, Path dir) {
    this.role = role;
    this.folder = PartyFolder.at(dir);
  }

  static LocalParty init(PartyRole role, Path dir) throws IOException {
    return init(role, dir, Boolean.getBoolean("splitpen.postgres"));
  }

  static LocalParty init(PartyRole role, String name, Path dir) throws IOException {
    return init(role, name, dir, Boolean.getBoolean("splitpen.postgres"));
  }

  static LocalParty init(PartyRole role, Path dir, boolean postgres) throws IOException {
    return init(role, null, dir, postgres);
  }

  private static LocalParty init(PartyRole role, String name, Path dir, boolean postgres)
      throws IOException {
    Setup.init(options(role, name, dir, postgres ? TestPostgres.shared().newDatabase() : null));
    return in(role, dir);
  }

  LocalParty replica(Path dir) throws IOException {
    // The module that this party has loaded serves one login at a time.
    Path module =
        Files.copy(SoftHsm.systemModule(), dir.resolveSibling(dir.getFileName() + "-init.so"));
    String own = Files.readString(folder.configFile());
    useModule(module);
    ReplicaSetup.init(folder.root(), options(role, null, dir, null));
    Files.writeString(folder.configFile(), own);
    LocalParty replica = in(role, dir);
    Profile.read(folder.adminProfile())
        .at(List.of(replica.folder.config().url()))
        .write(replica.folder.adminProfile());
    return replica;
  }

  private static Setup.Options options(
      PartyRole role, String name, Path dir, PostgresAddress database) throws IOException {
    return new Setup.Options(
        role, dir, name, null, freeUrl(), null, "off", null, null, database, null);
  }

  /** SoftHSM serves one folder in a process, so each party loads a copy of its own. */
  static LocalParty in(PartyRole role, Path dir) throws IOException {
    var party = new LocalParty(role, dir);
    Path module = Files.copy(SoftHsm.systemModule(), dir.resolveSibling(dir.getFileName() + ".so"));
    party.useModule(module);
    return party;
  }

  private void useModule(Path module) throws IOException {
    edit(
        "hsm: .*",
        "hsm: \"pkcs11:token=splitpen-shares?module-path=" + module.toUri().getRawPath() + "\"");
  }

  static String freeUrl() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "https://127.0.0.1:" + socket.getLocalPort();
    }
  }

  void edit(String line, String replacement) throws IOException {
    String settings = Files.readString(folder.configFile());
    Files.writeString(
        folder.configFile(),
        settings.replaceFirst("(?m)^" + line + "$", Matcher.quoteReplacement(replacement)));
  }

  /** A gauge of /metrics, by its name and the value of its only label. */
  double gauge(String name, String label) {
    return bean(MultiCollector.class).collect().stream()
        .filter(it -> it.getMetadata().getName().equals(name))
        .flatMap(it -> ((GaugeSnapshot) it).getDataPoints().stream())
        .filter(it -> it.getLabels().getValue(0).equals(label))
        .findFirst()
        .orElseThrow()
        .getValue();
  }

  LocalParty start() {
    fuse.replace();
    Config config = folder.config();
    database = folder.openDatabase(config);
    store =
        new Store(
            config,
            Identity.read(folder.identityFile()),
            fuse.before(HSM_STEPS, Hsm.class, folder.openHsm(config), ProblemType.HSM_UNAVAILABLE),
            fuse.before(Set.of("submit"), Database.class, database, ProblemType.STORE_UNAVAILABLE));
    Class<?> application =
        role == PartyRole.COORDINATOR ? CoordinatorServer.class : CosignerServer.class;
    server =
        Server.start(
            application,
            folder,
            store,
            context -> {
              context.registerBean(Wire.class, () -> wire);
              context.registerBean(
                  "testParts", PartMaker.class, () -> this::makePart, it -> it.setPrimary(true));
            });
    admin = new PartyClient(Profile.read(folder.adminProfile()));
    return this;
  }

  private byte[] makePart(Material material, Curve curve, int index) {
    partsMade.incrementAndGet();
    return TestParts.part(material, curve, index, role == PartyRole.COORDINATOR);
  }

  /** The epochs of this key that have material in the database. */
  List<Long> materialEpochs(KeyView key) {
    return database.read(sql ->
        sql.list(
            "select epoch from protocol_state where key_id = ? and epoch > 0",
            row -> row.getLong(1),
            key.id()));
  }

  static Shell shell(Path dir) {
    return new Shell(dir, Map.of("PATH", System.getenv("PATH"), "OPENSSL_CONF", "/dev/null"));
  }

  /** What OpenSC's tool prints, with the module as the administrator. */
  String module(Path dir, String arguments) {
    Path module = Path.of("../provider/target/release/libsplitpen.so").toAbsolutePath();
    return shell(dir)
        .with("SPLITPEN_PROFILE", folder.adminProfile())
        .ok("pkcs11-tool --module \"$1\" " + arguments, module);
  }

  void restart() {
    close();
    start();
  }

  <T> T bean(Class<T> type) {
    return server.getBean(type);
  }

  void publish(Object event) {
    server.publishEvent(event);
  }

  String fingerprint() {
    return store.identity().fingerprint();
  }

  KeyView held(KeyView key) {
    return admin.keyNamed(key.name()).orElseThrow();
  }

  /** A page of the console, as the administrator gets it. */
  String page(String name) {
    Call call = Call.within(Duration.ofSeconds(30));
    return new String(admin.connection().json("GET", "/console/" + name, null, call), UTF_8);
  }

  CommitteeView add(LocalCommittee committee, boolean forPeer) {
    return admin.addCommittee(
        new NewCommittee(
            new String(committee.committee().encode(), UTF_8), null, forPeer, false, null));
  }

  /** The runs of this key whose sealing keys are in the HSM, as "EPOCH.ATTEMPT". */
  List<String> sealingKeys(KeyView key) {
    return store.hsm().sealingKeys("").stream()
        .filter(it -> it.contains(key.id()))
        .map(it -> it.substring(it.lastIndexOf('/') + 1))
        .toList();
  }

  Kit exportKit(Path to) {
    KitContents contents = admin.kit();
    new KitWriter(to, contents).export(entry -> admin.kitKey(entry.id()));
    admin.confirmKit(new KitReceipt(contents.list().keys()));
    return Kit.open(to);
  }

  Path backUpDatabase(Path dir) throws IOException {
    close();
    Path backup = dir.resolve("backup.db");
    var postgres = folder.postgres(folder.config());
    if (postgres.isPresent()) {
      Files.writeString(backup, TestPostgres.shared().backUp(postgres.get()));
    } else {
      Files.copy(folder.database(), backup);
    }
    start();
    return backup;
  }

  void restoreDatabase(Path backup) throws IOException {
    close();
    var postgres = folder.postgres(folder.config());
    if (postgres.isPresent()) {
      TestPostgres.shared().restore(postgres.get(), Files.readString(backup));
    } else {
      Files.copy(backup, folder.database(), StandardCopyOption.REPLACE_EXISTING);
    }
    start();
  }

  void sql(String statement, Object... values) {
    Store.await(database.submit(sql -> sql.update(statement, values)));
  }

  /** Lets the pause after a fault be over. */
  void forgetWhenFaultsHappened() {
    sql("update peer set last_fault = 0 where last_fault is not null");
  }

  String invite(String name, Role role, String pin, String... keys) {
    return admin
        .invite(new NewInvitation(name, role, List.of(keys), pin, null, null, null))
        .invitation();
  }

  static Profile join(String text) {
    var invitation = Invitation.parse(text);
    var key = ClientKey.generate();
    return Profile.of(Redemption.of(invitation, key, null).send(invitation), key, invitation.url());
  }

  List<AuditRecord> records() {
    var all = new ArrayList<AuditRecord>();
    for (Long after = 0L; after != null; ) {
      AuditPage page = admin.audit(null, after, null);
      all.addAll(page.records());
      after = page.next();
    }
    return all;
  }

  List<AuditRecord> signatures(KeyView key) {
    return records().stream()
        .filter(it -> key.id().equals(it.key()) && it.outcome().equals("allowed"))
        .toList();
  }

  List<String> alarms() {
    return store.read(tables -> tables.alarms().newest()).stream().map(Status.Alarm::text).toList();
  }

  int faultsOf(String fingerprint) {
    return store.read(tables -> tables.peers().find(fingerprint)).orElseThrow().faults();
  }

  @Override
  public void close() {
    if (server != null) {
      admin.close();
      server.close();
      store.close();
      server = null;
    }
  }

  /** A request whose head has been sent, and whose body is for the test to send. */
  Socket beginPost(Profile as, String path, String type, int length) throws IOException {
    var credential =
        as == null
            ? null
            : new Credential(Pem.privateKey(as.privateKey()), Pem.certificate(as.certificate()));
    URI url = store.config().address();
    Socket socket =
        Trust.pinned(fingerprint())
            .context(credential)
            .getSocketFactory()
            .createSocket(url.getHost(), url.getPort());
    String head =
        "POST %s HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n"
            .formatted(path, type, length);
    socket.getOutputStream().write(head.getBytes(UTF_8));
    return socket;
  }
}
