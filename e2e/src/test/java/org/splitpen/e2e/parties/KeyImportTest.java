package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.Json;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.keys.Imports;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Importer;
import org.splitpen.protocol.generation.Proposal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code key import} against real parties, honest or not. */
class KeyImportTest extends WithPair {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private Path dir;
  private OpensslCa openssl;

  @BeforeEach
  void makeAKey(@TempDir Path folder) {
    dir = folder;
    openssl = new OpensslCa(dir);
    openssl.run("openssl ecparam -genkey -name prime256v1 -out key");
    requests.clear();
    coordinator.wire.mend();
    coordinator.wire.requests =
        (path, body) -> {
          requests.add(path);
          return body;
        };
  }

  private Desk.Ended importAs(String name, Object... options) {
    Object[] command = {
      "key",
      "import",
      name,
      dir.resolve("key"),
      "--cosigner-identity",
      cosigner.folder.identityFile()
    };
    return Desk.of(coordinator).run(Stream.of(command, options).flatMap(Stream::of).toArray());
  }

  private void assertNoKey(String name) {
    assertThat(coordinator.admin.keyNamed(name)).isEmpty();
    assertThat(cosigner.admin.keyNamed(name)).isEmpty();
  }

  private void assertOpensslVerifies(String name) {
    Path message = dir.resolve("key");
    Desk.of(coordinator).run("sign", name, message, "--out", dir.resolve("sig")).succeeds();
    assertThat(
            openssl.run(
                "openssl dgst -sha256 -verify <(openssl pkey -in key -pubout) -signature sig key"))
        .contains("Verified OK");
  }

  /** A split of a random key, for whichever run was offered. */
  private static Imports.Dealt splitFor(Imports.Offered offered) {
    try {
      Proposal run = Proposal.decode(offered.proposal());
      List<String> holders = run.holders().stream().map(Holder::fingerprint).toList();
      var order = new Importer.Order(run.keyId(), run.keyName(), run.protocol(), holders);
      SecretScalar x = SecretScalar.random(Curve.P256, RANDOM);
      return new Imports.Dealt(
          Importer.deal(order, offered.proposal(), offered.offers(), x, RANDOM).message());
    } catch (ProtocolFailure e) {
      throw new AssertionError(e);
    }
  }

  private Imports.Offered begin(String id, String name) {
    var order = new Imports.Order(id, new NewKey(name, null, null, null, null));
    return coordinator.admin.call("POST", "/v1/imports", order, Imports.Offered.class);
  }

  @Test
  void theKeySignsAsBeforeAndStaysMarkedAtBothParties() {
    Desk.Ended imported = importAs("old");
    assertThat(imported.succeeds()).containsPattern("origin +imported");
    assertThat(imported.err()).contains("can still sign without either party");
    assertOpensslVerifies("old");

    KeyView key = pair.refresh(coordinator.admin.keyNamed("old").orElseThrow());
    pair.createKey("new");
    for (LocalParty party : List.of(coordinator, cosigner)) {
      party.restart();
      assertThat(party.held(key))
          .extracting(KeyView::epoch, KeyView::imported)
          .containsExactly(2L, true);
      assertThat(party.records())
          .filteredOn(it -> key.id().equals(it.key()) && it.action().startsWith("key."))
          .extracting(it -> it.action())
          .containsExactly("key.import", "key.refresh");
      assertThat(Desk.of(party).run("key", "list").succeeds())
          .containsPattern("(?m)^old .* imported ")
          .containsPattern("(?m)^new .* generated ");
    }
    assertOpensslVerifies("old");
  }

  @Test
  void anEncryptedKeyOnAnotherCurveIsImportedAtTheTerminal() {
    openssl.run(
        "openssl ecparam -genkey -name secp384r1 -out key; openssl pkey -in key -aes256 -passout pass:sesame -out locked");

    Desk.Ended ended =
        Desk.of(coordinator)
            .typing("sesame", Words.of(cosigner.fingerprint()))
            .run("key", "import", "typed", dir.resolve("locked"));

    assertThat(ended.succeeds()).contains("P-384");
    assertThat(ended.err()).doesNotContain(Words.of(cosigner.fingerprint()));
    assertOpensslVerifies("typed");
  }

  @Test
  void nothingIsSentUntilTheCosignerIsKnownWithoutTheCoordinator() throws IOException {
    Path key = dir.resolve("key");
    Path stranger = dir.resolve("identity.json");
    var real = Identity.signed("cosigner", "cosigner", null, ClientKey.generate(), null);
    Files.write(stranger, Identity.FORMAT.encode(real));
    Desk desk = Desk.of(coordinator);

    desk.run("key", "import", "blind", key, "--yes").fails(2, "--cosigner-identity");
    desk.typing(Words.of(real.fingerprint()))
        .run("key", "import", "blind", key, "--yes")
        .fails(1, "not the words of the cosigner");
    desk.run("key", "import", "blind", key, "--cosigner-identity", stranger)
        .fails(3, "not paired with the cosigner in");
    desk.run(
            "key", "import", "blind", key, "--cosigner-identity", coordinator.folder.identityFile())
        .fails(2, "the identity of a coordinator");
    importAs("blind", "--cosigner", "nobody").fails(1, "no cosigner named nobody");

    assertThat(requests).isEmpty();
  }

  @Test
  void aTakenNameSaysWhetherItIsThisKey() {
    importAs("twice").succeeds();
    pair.createKey("taken");

    importAs("twice").fails(1, "is already there as twice");
    importAs("twice", "--if-missing").succeeds();
    importAs("taken", "--if-missing").fails(1, "it is not the one in");
  }

  @Test
  void aCoordinatorThatNamesItsPuppetAsTheCosignerGetsNoShare() {
    coordinator.wire.replies =
        (_, body) -> {
          var offered = Json.MAPPER.readValue(body, Imports.Offered.class);
          byte[] proposal = offered.proposal();
          // The cosigner's identity key is last, but for the length of an absent committee.
          int at = proposal.length - Holder.IDENTITY_BYTES - 2;
          byte[] puppet = ClientKey.generate().publicKey().getEncoded();
          System.arraycopy(puppet, 0, proposal, at, puppet.length);
          return Json.MAPPER.writeValueAsBytes(offered);
        };

    importAs("puppet").fails(1, "the coordinator proposed other holders", "no part of the key");

    assertThat(requests).containsExactly("/v1/imports");
  }

  @Test
  void aCoordinatorThatImportsItsOwnKeyInsteadIsFoundOut() {
    var offered = new AtomicReference<Imports.Offered>();
    coordinator.wire.replies =
        (path, body) -> {
          if (path.endsWith("imports")) {
            offered.set(Json.MAPPER.readValue(body, Imports.Offered.class));
          }
          return body;
        };
    coordinator.wire.requests =
        (path, body) ->
            path.endsWith("imports")
                ? body
                : Json.MAPPER.writeValueAsBytes(splitFor(offered.get()));

    importAs("swapped")
        .fails(1, "the coordinator delivered a PREPARED for another", "keep the file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "name", "curve", "public_key", "imported", "backed_up"})
  void aCoordinatorThatDescribesAnotherKeyIsFoundOut(String field) {
    coordinator.wire.replies =
        (path, body) -> {
          if (path.endsWith("imports")) {
            return body;
          }
          JsonNode stored = Json.MAPPER.readTree(body);
          var key = (ObjectNode) stored.get("key");
          switch (field) {
            case "imported", "backed_up" -> key.put(field, !key.get(field).asBoolean());
            case "curve" -> key.put(field, "secp256k1");
            default -> key.put(field, "ab".repeat(16));
          }
          return Json.MAPPER.writeValueAsBytes(stored);
        };

    importAs("misdescribed " + field).fails(1, "the coordinator", "keep the file");
  }

  @Test
  void aCoordinatorThatAltersTheSplitIsBlamedByTheCosigner() {
    cosigner.wire.requests =
        (path, body) -> path.endsWith("round") ? Wire.lastBitFlipped(body) : body;

    importAs("altered").fails(1, "broke the protocol");

    assertThat(cosigner.faultsOf(coordinator.fingerprint())).isOne();
    assertNoKey("altered");
  }

  @Test
  void aCosignersBadOfferNeverReachesTheImporter() {
    cosigner.wire.replies =
        (path, body) -> path.endsWith("begin") ? Wire.lastBitFlipped(body) : body;

    importAs("bad offer").fails(1, "the cosigner broke the protocol");

    assertThat(coordinator.faultsOf(cosigner.fingerprint())).isOne();
    assertThat(requests).containsExactly("/v1/imports");
  }

  @Test
  void anImportersBadSplitEndsItsRunAndCountsAgainstNoParty() {
    String id = KeyId.random(RANDOM).hex();
    Imports.Dealt good = splitFor(begin(id, "bad split"));
    var bad = new Imports.Dealt(Wire.lastBitFlipped(good.split()));
    String path = "/v1/imports/" + id;

    assertThat(
            assertFails(ProblemType.BAD_REQUEST, () -> coordinator.admin.call("POST", path, bad)))
        .hasMessageStartingWith("the importer ");
    assertFails(ProblemType.OUT_OF_STEP, () -> coordinator.admin.call("POST", path, good));

    assertThat(cosigner.faultsOf(coordinator.fingerprint())).isZero();
    assertThat(coordinator.faultsOf(cosigner.fingerprint())).isZero();
    assertNoKey("bad split");
  }

  @Test
  void anImporterCannotTakeOverAKeyOrAnotherImportersRun() {
    KeyView key = pair.createKey("victim");
    String id = KeyId.random(RANDOM).hex();
    Imports.Dealt split = splitFor(begin(id, "mine"));

    assertFails(ProblemType.OUT_OF_STEP, () -> begin(key.id(), "usurper"));
    assertFails(ProblemType.BAD_REQUEST, () -> begin("../keys", "usurper"));
    try (var other = new PartyClient(LocalParty.join(coordinator.invite("bo", Role.ADMIN, null)))) {
      assertFails(ProblemType.OUT_OF_STEP, () -> other.call("POST", "/v1/imports/" + id, split));
    }

    coordinator.admin.call("POST", "/v1/imports/" + id, split);
    pair.assertSigns(key);
  }

  @Test
  void anImportThatWasCutShortIsRunAgain() {
    begin(KeyId.random(RANDOM).hex(), "again");
    cosigner.wire.delivers = step -> !step.equals("round reply");
    importAs("again").fails(4, "cannot reach the cosigner");
    cosigner.wire.mend();

    importAs("again").succeeds();

    assertOpensslVerifies("again");
  }
}
