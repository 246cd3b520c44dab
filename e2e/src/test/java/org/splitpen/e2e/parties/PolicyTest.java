package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.DIGEST;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.policy.PolicyClient;

/** The rules that need no approver, at each party. */
class PolicyTest extends WithPair {
  @TempDir Path dir;

  private void set(PartyRole role, KeyView key, String text) {
    new PolicyClient(pair.party(role).admin).set(key.id(), text);
  }

  private void assertRefused(Desk desk, KeyView key, PartyRole role, String rule)
      throws IOException {
    Path message = Files.writeString(dir.resolve("message"), "text");
    desk.run("sign", key.name(), message, "--out", dir.resolve("sig"))
        .fails(3, "at the " + role, "rule \"" + rule + "\"");
    assertThat(dir.resolve("sig")).doesNotExist();
    assertThat(pair.party(role).records())
        .filteredOn(it -> key.id().equals(it.key()))
        .last()
        .satisfies(it -> assertThat(it.outcome() + it.detail()).contains("refused", rule));
  }

  private static String hours(int from, int to) {
    LocalTime now = LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
    return "hours: %s-%s UTC".formatted(now.plusHours(from), now.plusHours(to));
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aChangeHoldsFromTheNextSignatureAndIsRecorded(PartyRole role) throws IOException {
    KeyView key = pair.createKey("timed at the " + role);
    set(role, key, hours(1, 2));
    assertRefused(Desk.of(coordinator), key, role, "hours");
    set(role, key, hours(-1, 1));
    pair.assertSigns(key);
    set(role, key, "expires: 2020-01-31");
    assertRefused(Desk.of(coordinator), key, role, "expires");
    set(role, key, "expires: 2999-01-31");
    pair.assertSigns(key);

    assertThat(cosigner.signatures(key)).hasSize(2);
    assertThat(pair.party(role).records())
        .filteredOn(it -> key.id().equals(it.key()) && it.action().equals("policy.set"))
        .extracting(AuditRecord::detail)
        .hasSize(4)
        .endsWith("expires: 2999-01-31T23:59:59Z");
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void parallelRequestsGetNoMoreThanTheRateAndItsWindowSlides(PartyRole role) throws Exception {
    KeyView key = pair.createKey("rated at the " + role);
    set(role, key, "rate: 5/h");
    List<Object> results = LocalPair.atOnce(16, _ -> pair.sign(key));
    assertThat(results).filteredOn(Signed.class::isInstance).hasSize(5);
    assertThat(results).filteredOn(ProblemType.POLICY_REFUSED::equals).hasSize(11);
    assertThat(cosigner.signatures(key)).hasSize(5);

    pair.party(role)
        .sql(
            "update rate_slot set time = time - 3600000 where position ="
                + " (select min(position) from rate_slot where key_id = ?)",
            key.id());
    pair.assertSigns(key);
    assertRefused(Desk.of(coordinator), key, role, "rate");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aRateOutlastsARestartAndBeingSetAgain(PartyRole role) throws IOException {
    KeyView key = pair.createKey("restarted at the " + role);
    set(role, key, "rate: 2/day");
    pair.assertSigns(key);
    pair.party(role).restart();
    pair.assertSigns(key);
    pair.party(role).restart();
    set(role, key, "rate: 2/day");
    assertRefused(Desk.of(coordinator), key, role, "rate");
  }

  @Test
  void whatTheCosignerRefusesDoesNotUseUpTheCoordinatorsRate() {
    KeyView key = pair.createKey("refunded");
    set(PartyRole.COORDINATOR, key, "rate: 1/day");
    set(PartyRole.COSIGNER, key, "expires: 2020-01-31");
    assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(key));
    set(PartyRole.COSIGNER, key, "");
    pair.assertSigns(key);
    assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(key));
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void onlyTheNamedClientsSign(PartyRole role) throws IOException {
    KeyView key = pair.createKey("reserved at the " + role);
    var named = Person.at(coordinator, "named-" + role, Role.SIGNER, key.id()).trustedBy(cosigner);
    var other = Person.at(coordinator, "other-" + role, Role.SIGNER, key.id()).trustedBy(cosigner);
    set(role, key, "clients: [named-%s]".formatted(role));

    named.sign(key, DIGEST);
    assertRefused(other.desk(dir), key, role, "clients");
    assertRefused(Desk.of(coordinator), key, role, "clients");
    assertThat(cosigner.signatures(key))
        .extracting(AuditRecord::client)
        .containsExactly(named.name());
  }

  @Test
  void aClientIsTrustedOnItsWordsUntilItIsUntrusted() throws IOException {
    KeyView key = pair.createKey("trusting");
    var client = Person.at(coordinator, "builder", Role.SIGNER, key.id());
    Path file =
        Files.write(dir.resolve("x.identity.json"), Identity.FORMAT.encode(client.identity()));
    Desk desk = Desk.of(cosigner);

    desk.typing(Words.of(cosigner.fingerprint()))
        .run("client", "trust", "=cmd <b>", file)
        .fails(1, "not the words");
    desk.run("client", "trust", "x", coordinator.folder.identityFile(), "--yes")
        .fails(2, "not of a client");
    desk.typing(Words.of(client.identity().fingerprint()))
        .run("client", "trust", "=cmd <b>", file)
        .succeeds();
    set(PartyRole.COSIGNER, key, "clients: ['=cmd <b>']");
    client.sign(key, DIGEST);
    assertThat(cosigner.signatures(key).getFirst().client()).isEqualTo("=cmd <b>");
    assertThat(cosigner.signatures(key).getFirst().signedRequest())
        .startsWith(client.identity().fingerprint());

    desk.run("client", "untrust", "=cmd <b>").succeeds();
    assertRefused(client.desk(dir), key, PartyRole.COSIGNER, "clients");
  }

  @Test
  void aBadFileIsRefusedWithItsLineAndTheOldPolicyStays() throws IOException {
    KeyView key = pair.createKey("kept");
    Desk desk = Desk.of(cosigner);
    Path file = dir.resolve("policy.yaml");
    Files.writeString(file, "\uFEFF# Ours\r\nhours: mon-sun 0:00-24:00 utc\r\nrate: 9/s\r\n");
    desk.run("policy", "set", key.name(), file).succeeds();

    Files.writeString(file, "rate: 1/s\n\nclients: [nobody]\n");
    desk.run("policy", "set", key.name(), file)
        .fails(1, "policy.yaml: line 3", "nobody", "client trust", "The old policy stays");
    assertThat(desk.run("policy", "show", key.name()).succeeds())
        .isEqualTo("rate: 9/s\nhours: Mon-Sun 00:00-24:00 UTC\n");
    assertThat(Desk.of(coordinator).run("policy", "show", key.name()).succeeds())
        .contains("No rules");
  }

  @Test
  void aConfigFileBringsBackWhatIsMissingAndUndoesNoDecision() {
    KeyView lost = pair.createKey("policy lost");
    KeyView lifted = pair.createKey("policy lifted");
    var client = Person.at(coordinator, "carried", Role.SIGNER, lost.id()).trustedBy(cosigner);
    Person.at(coordinator, "dropped", Role.SIGNER).trustedBy(cosigner);
    set(PartyRole.COSIGNER, lost, "clients: [carried]");
    set(PartyRole.COSIGNER, lifted, "rate: 1/day");
    Desk desk = Desk.of(cosigner);
    Path file = dir.resolve("config.json");
    desk.run("config", "export", "--out", file).succeeds();

    cosigner.sql("delete from policy where key_id = ?", lost.id());
    cosigner.sql("delete from trusted_client where name = 'carried'");
    set(PartyRole.COSIGNER, lifted, "");
    desk.run("client", "untrust", "dropped").succeeds();

    assertThat(desk.run("config", "apply", file, "--yes").succeeds())
        .containsPattern("trust +carried +added")
        .containsPattern("trust +dropped +skipped")
        .containsPattern("policy lost +added +clients: \\[carried]")
        .containsPattern("policy lifted +skipped");
    client.sign(lost, DIGEST);
    assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(lost));
    assertThat(desk.run("config", "apply", file, "--yes").succeeds()).doesNotContain("added");
  }
}
