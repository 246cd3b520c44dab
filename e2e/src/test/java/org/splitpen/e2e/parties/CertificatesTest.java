package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSASSAPSSparams;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.certs.Chain;
import org.splitpen.api.certs.NewChain;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.certs.CertCommands;
import org.splitpen.cli.keys.KeyForms;
import org.splitpen.coordinator.cosigners.Cosigner;
import org.splitpen.coordinator.cosigners.Cosigners;

class CertificatesTest extends WithPair {
  private OpensslCa ca;
  private Desk desk;
  private KeyView web;
  private String fullChain;

  @BeforeAll
  void issue(@TempDir Path dir) throws IOException {
    ca = OpensslCa.in(dir);
    desk = Desk.of(coordinator);
    web = pair.createKey("web");
    ca.issue(web, "web.pem", 90);
    ca.issue(web, "renewed.pem", 10);
    ca.issue(pair.createKey("other"), "other.pem", 90);
    fullChain = ca.run("cat web.pem issuer.pem root.pem");
  }

  @BeforeEach
  void startWithThePlaceholder() {
    coordinator.admin.removeChain(web.id());
  }

  private Desk.Ended importing(Desk as, String script) {
    ca.run("{ " + script + "; } > given");
    return as.run("cert", "import", "web", ca.dir().resolve("given"));
  }

  private String exported() {
    return desk.run("cert", "export", "web").succeeds();
  }

  @ParameterizedTest
  @CsvSource({"P-256, SHA256", "P-384, SHA384", "secp256k1, SHA256"})
  void opensslVerifiesARequestAndFindsItsNames(String curve, String hash) {
    coordinator.admin.createKey(new NewKey(curve, curve, null, null, null));
    desk.run(
            "cert",
            "request",
            curve,
            "--subject",
            "/O=Žluť, s.r.o./CN=example.com",
            "--san",
            "*.Example.com, ::1",
            "--san",
            "dns:bücher.example",
            "--san",
            "a@example.com",
            "--out",
            ca.dir().resolve("csr"))
        .succeeds();

    assertThat(ca.run("openssl req -in csr -verify -noout -text -nameopt utf8,sep_semi_plus_space"))
        .contains(
            "verify OK",
            "ecdsa-with-" + hash,
            "O=Žluť, s.r.o.; CN=example.com",
            "DNS:*.example.com, IP Address:0:0:0:0:0:0:0:1, DNS:xn--bcher-kva.example, email:a@example.com");
    ca.run("openssl x509 -req -in csr -CA issuer.pem -CAkey issuer.key -out issued.pem");
    desk.run(
            "cert", "import", curve, ca.dir().resolve("issued.pem"), ca.dir().resolve("issuer.pem"))
        .succeeds();
    assertThat(desk.run("cert", "export", curve).succeeds())
        .isEqualTo(ca.run("cat issued.pem issuer.pem"));
    coordinator.admin.removeChain(coordinator.admin.keyNamed(curve).orElseThrow().id());
  }

  @ParameterizedTest
  @CsvSource({
    "example.com, a.example, not a distinguished name",
    "CN=a, a b, not a host name",
    "CN=a, :, not a host name",
    "CN=a, 10.0.0.256, not a host name",
    "CN=a, IP:a.example, not a host name"
  })
  void aRequestWithABadNameIsRefusedBeforeAnythingIsSigned(
      String subject, String san, String cause) {
    desk.run("cert", "request", "web", "--subject", subject, "--san", san).fails(2, cause);
    assertThat(cosigner.signatures(web)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat root.pem web.pem issuer.pem web.pem",
        "printf '\\xef\\xbb\\xbf'; cat issuer.pem root.pem web.pem | sed 's/$/\\r/'",
        "for f in web issuer root; do openssl x509 -text -in $f.pem; done; cat namesake.key",
        "cat web.pem issuer.pem root.pem | sed 's/^/>  /'",
        "cat web.pem issuer.pem root.pem | tr -d '\\n'",
        "cat web.pem issuer.pem root.pem | iconv -t UTF-16",
        "cat web.pem issuer.pem; openssl x509 -in root.pem -addtrust serverAuth",
        "for f in issuer web root; do openssl x509 -outform DER -in $f.pem; done",
        "openssl crl2pkcs7 -nocrl -certfile root.pem -certfile issuer.pem -certfile web.pem",
        "openssl crl2pkcs7 -nocrl -certfile root.pem -certfile issuer.pem -certfile web.pem -outform DER"
      })
  void aChainIsTakenAsPeopleHaveIt(String script) {
    Desk.Ended ended = importing(desk, script);
    ended.succeeds();
    assertThat(ended.err()).doesNotContain("warning");
    assertThat(exported()).isEqualTo(fullChain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ':',
      value = {
        "cat other.pem issuer.pem : for another key",
        "cat web.pem renewed.pem : 2 certificates are for this key",
        "cat web.pem root.pem : add the intermediate that is missing",
        "cat web.pem namesake.pem : did not sign",
        "cat web.pem; head -4 issuer.pem; cat root.pem : certificate 2 lacks its BEGIN or END",
        "sed 3d web.pem : certificate 1 is damaged",
        "openssl x509 -in web.pem -outform DER | head -c 200 : cut short",
        "cat root.key : only a PRIVATE KEY",
        "true : it has none",
        "cat web.pem; for i in {1..16}; do openssl req -x509 -key root.key -subj /CN=$i; done : at most 16"
      })
  void whatIsNoChainOfTheKeyIsRefusedAndTheOldOneStays(String script, String cause) {
    importing(desk, "cat web.pem issuer.pem root.pem").succeeds();
    importing(desk, script).fails(1, cause);
    assertThat(exported()).isEqualTo(fullChain);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"rsa:2048", "rsa-pss", "ed25519", "ec -pkeyopt ec_paramgen_curve:secp256k1"})
  void anIssuerMayHaveAnyUsualKindOfKey(String kind) {
    importing(desk, issuedByA(kind) + "cat kind.pem leaf.pem").succeeds();
    assertThat(exported()).isEqualTo(ca.run("cat leaf.pem kind.pem"));
  }

  private String issuedByA(String kind) {
    return """
    openssl req -x509 -newkey %s -nodes -subj /CN=Kind -keyout kind.key -out kind.pem
    openssl x509 -in web.pem -noout -pubkey > web.pub
    openssl x509 -new -subj /CN=www -force_pubkey web.pub -CA kind.pem -CAkey kind.key -out leaf.pem
    """
        .formatted(kind);
  }

  @Test
  void aSaltOfGigabytesIsRefusedBeforeItIsAllocated() {
    ca.run(issuedByA("rsa:2048"));
    var pss =
        new AlgorithmIdentifier(
            PKCSObjectIdentifiers.id_RSASSA_PSS,
            new RSASSAPSSparams(
                RSASSAPSSparams.DEFAULT_HASH_ALGORITHM,
                RSASSAPSSparams.DEFAULT_MASK_GEN_FUNCTION,
                new ASN1Integer(Integer.MAX_VALUE),
                RSASSAPSSparams.DEFAULT_TRAILER_FIELD));
    var leaf = ASN1Sequence.getInstance(Pem.read("CERTIFICATE", ca.run("cat leaf.pem")));
    ASN1Encodable[] body = ASN1Sequence.getInstance(leaf.getObjectAt(0)).toArray();
    body[body[0] instanceof ASN1Integer ? 1 : 2] = pss;
    var forged =
        new DERSequence(new ASN1Encodable[] {new DERSequence(body), pss, leaf.getObjectAt(2)});
    var chain =
        List.of(
            Base64.getEncoder().encodeToString(Pem.der(forged)),
            Chain.encode(Pem.certificate(ca.run("cat kind.pem"))));

    assertThatThrownBy(() -> coordinator.admin.putChain(web.id(), new NewChain(chain, false)))
        .hasMessageContaining("did not sign");
  }

  @Test
  void aRenewalKeepsItsIssuersAndAnEndThatIsNearIsShown() {
    assertThat(importing(desk, "cat web.pem").err()).contains("CN=Issuer, is missing");
    importing(desk, "cat web.pem issuer.pem").succeeds();
    assertThat(desk.run("key", "list").succeeds() + desk.run("status").succeeds())
        .doesNotContain("expires");

    assertThat(importing(desk, "cat renewed.pem").err()).contains("expires in 9 days");

    assertThat(exported()).isEqualTo(ca.run("cat renewed.pem issuer.pem"));
    assertThat(desk.run("key", "list").succeeds()).containsPattern("web .* expires in 9 days");
    assertThat(desk.run("status").succeeds()).contains("web: expires in 9 days");
  }

  @Test
  void aSignerReplacesCertificatesOnlyIfGrantedThat() {
    Path file = ca.dir().resolve("signer.profile");
    Profile profile = LocalParty.join(coordinator.invite("acme", Role.SIGNER, null, web.id()));
    profile.write(file);
    importing(Desk.of(file), "cat web.pem").fails(3, "--certs");
    try (var signer = new PartyClient(profile)) {
      assertFails(ProblemType.WRONG_ROLE, () -> signer.removeChain(web.id()));
    }

    desk.run("client", "grant", "acme", "web", "--certs").succeeds();

    importing(Desk.of(file), "cat web.pem").succeeds();
    assertThat(coordinator.records())
        .anyMatch(it ->
            it.actor().equals("acme")
                && it.action().equals("cert.import")
                && it.outcome().equals("done"));
  }

  @Test
  void thePlaceholderHasTheKeyAndSaysWhatItIs() throws IOException {
    desk.run("cert", "export", "web").fails(1, "only a placeholder");
    Files.writeString(
        ca.dir().resolve("placeholder.pem"), CertCommands.pem(coordinator.held(web).certificate()));

    assertThat(ca.run("openssl x509 -in placeholder.pem -noout -subject -pubkey"))
        .contains("Splitpen placeholder", KeyForms.publicPem(web));
    assertThat(cosigner.signatures(web)).isEmpty();
  }

  @Test
  void theCosignerKeepsACopyOfTheChainAndOfNoOtherKeys() {
    importing(desk, "cat web.pem issuer.pem").succeeds();
    awaitCopy(coordinator.held(web).certificate().chain());

    var foreign = List.of(Chain.encode(Pem.certificate(ca.run("cat other.pem"))));
    Cosigner link = coordinator.bean(Cosigners.class).welcome(cosigner.fingerprint());
    assertThatThrownBy(() -> link.copyChain(web.id(), foreign, Call.within(Duration.ofSeconds(10))))
        .hasMessageContaining("for another key");
  }

  private void awaitCopy(List<String> chain) {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() ->
            cosigner.store.read(tables -> tables.chains().certificatesOf(web.id())).equals(chain));
  }

  @Test
  void aCallersCkaIdIsKeptByBothPartiesAndByOneKeyOnly() {
    KeyView key =
        coordinator.admin.createKey(new NewKey("with id", null, null, null, null, "2E2E2F00"));
    pair.refresh(key);

    assertThat(List.of(coordinator.held(key), cosigner.held(key)))
        .allMatch(it -> it.ckaId().equals("2e2e2f00"));
    for (String taken : List.of("2e2e2f00", web.id())) {
      assertFails(
          ProblemType.CKA_ID_TAKEN,
          () -> coordinator.admin.createKey(new NewKey("twin", null, null, null, null, taken)));
    }
    for (String bad : List.of("", "0", "xy", "00".repeat(129))) {
      assertFails(
          ProblemType.BAD_REQUEST,
          () -> coordinator.admin.createKey(new NewKey("bad", null, null, null, null, bad)));
    }
  }

  @Test
  void healthSaysWhichPartyWouldRefuse() {
    coordinator.admin.health(web.id());
    cosigner.admin.setEnabled(web.id(), false);
    assertThat(
            assertFails(ProblemType.KEY_DISABLED, () -> coordinator.admin.health(web.id())).party())
        .contains("cosigner");
    cosigner.admin.setEnabled(web.id(), true);

    KeyView lost = pair.createKey("unsealable");
    cosigner.store.shares().destroyAll(List.of(lost.id()));
    assertFails(ProblemType.HSM_UNAVAILABLE, () -> coordinator.admin.health(lost.id()));
    assertThatThrownBy(() -> cosigner.admin.health(lost.id()))
        .hasMessageContaining("no longer has the key");
  }
}
